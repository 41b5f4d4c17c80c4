package dev.coffer.tree;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A path inside a snapshot. It cannot lead out of it. */
public record EntryPath(List<EntryName> names) {
    public static final EntryPath ROOT = new EntryPath(List.of());
    public static final int MAX_DEPTH = 256;

    public EntryPath {
        if (names.size() > MAX_DEPTH) {
            throw new LimitException("A path may have %d levels, and one has %d.".formatted(MAX_DEPTH, names.size()));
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

    public EntryPath child(EntryName name) {
        return new EntryPath(Stream.concat(names.stream(), Stream.of(name)).toList());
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
