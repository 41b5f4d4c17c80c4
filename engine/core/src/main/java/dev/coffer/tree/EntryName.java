package dev.coffer.tree;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.protobuf.ByteString;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import java.util.Set;

/** One part of a path. It is bytes, whatever the locale, and is ordered as bytes. */
public record EntryName(ByteString bytes) implements Comparable<EntryName> {
    public static final int MAX_BYTES = 1024;
    private static final Set<ByteString> RESERVED =
            Set.of(ByteString.EMPTY, ByteString.copyFromUtf8("."), ByteString.copyFromUtf8(".."));

    public EntryName {
        if (bytes.size() > MAX_BYTES) {
            throw new LimitException("A name may have %d bytes, and one has %d.".formatted(MAX_BYTES, bytes.size()));
        }
        if (RESERVED.contains(bytes) || contains(bytes, '/') || contains(bytes, 0)) {
            throw new InvalidInputException(
                    "%s is not a file name: a name is not empty, `.` or `..`, and has no slash or NUL."
                            .formatted(Spelling.quote(bytes)));
        }
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static EntryName of(String spelled) {
        return new EntryName(Spelling.toBytes(spelled));
    }

    @Override
    public int compareTo(EntryName other) {
        return compareToBytes(other.bytes);
    }

    public int compareToBytes(ByteString other) {
        return ByteString.unsignedLexicographicalComparator().compare(bytes, other);
    }

    @JsonValue
    @Override
    public String toString() {
        return Spelling.of(bytes);
    }

    private static boolean contains(ByteString bytes, int wanted) {
        for (int i = 0; i < bytes.size(); i++) {
            if (bytes.byteAt(i) == wanted) {
                return true;
            }
        }
        return false;
    }
}
