package dev.coffer.tree;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A path inside a snapshot. It cannot lead out of it. Paths are ordered name by name, a directory first. */
public record EntryPath(List<EntryName> names) implements Comparable<EntryPath> {
    public static final EntryPath ROOT = new EntryPath(List.of());
    public static final int MAX_DEPTH = 256;
    public static final int MAX_BYTES = 16 << 10;

    public EntryPath {
        if (names.size() > MAX_DEPTH) {
            throw new LimitException("A path may have %d levels, and one has %d.".formatted(MAX_DEPTH, names.size()));
        }
        int bytes = names.size() - 1;
        for (EntryName name : names) {
            bytes += name.bytes().size();
        }
        if (bytes > MAX_BYTES) {
            throw new LimitException("A path may have %d bytes, and one has %d.".formatted(MAX_BYTES, bytes));
        }
        names = List.copyOf(names);
    }

    /** Reads {@code /a//b/./c/} as {@code a/b/c}, and refuses {@code ..}. */
    public static EntryPath parse(ByteString path) {
        List<EntryName> names = new ArrayList<>();
        int start = 0;
        for (int end = 0; end <= path.size(); end++) {
            if (end == path.size() || path.byteAt(end) == '/') {
                ByteString name = path.substring(start, end);
                if (name.size() == 2 && name.byteAt(0) == '.' && name.byteAt(1) == '.') {
                    throw new InvalidInputException("The path %s has `..` in it, which could lead out of the snapshot."
                            .formatted(Spelling.quote(path)));
                }
                if (name.size() > 1 || (name.size() == 1 && name.byteAt(0) != '.')) {
                    names.add(new EntryName(name));
                }
                start = end + 1;
            }
        }
        return new EntryPath(names);
    }

    /** Reads a path in its {@link Spelling}. */
    public static EntryPath of(String spelled) {
        return parse(Spelling.toBytes(spelled));
    }

    public EntryPath child(EntryName name) {
        EntryName[] longer = names.toArray(new EntryName[names.size() + 1]);
        longer[names.size()] = name;
        return new EntryPath(List.of(longer));
    }

    /** Its first names. */
    public EntryPath prefix(int count) {
        return new EntryPath(names.subList(0, count));
    }

    /** Whether this is the other path, or lies under it. */
    public boolean startsWith(EntryPath other) {
        return other.names.size() <= names.size() && other.names.equals(names.subList(0, other.names.size()));
    }

    @Override
    public int compareTo(EntryPath other) {
        return Arrays.compare(names.toArray(EntryName[]::new), other.names.toArray(EntryName[]::new));
    }

    public ByteString bytes() {
        ByteString.Output joined = ByteString.newOutput();
        for (EntryName name : names) {
            if (joined.size() > 0) {
                joined.write('/');
            }
            joined.write(name.bytes().toByteArray(), 0, name.bytes().size());
        }
        return joined.toByteString();
    }

    @Override
    public String toString() {
        return Spelling.of(bytes());
    }
}
