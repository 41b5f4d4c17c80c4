package dev.coffer.dump;

import static dev.coffer.dump.DumpFormat.POSTGRES_CUSTOM;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coffer.error.IncompleteInputException;
import java.io.IOException;

/**
 * Walks the output of {@code pg_dump -Fc}. It has no trailer: it is whole when each entry of the table of contents
 * that announces data has a finished block. Offsets are no help, since pg_dump fills them in only where it can seek.
 */
final class PostgresCustomCheck {
    /** The magic and the major version. */
    static final String SIGNATURE = "PGDMP\1";

    /** Minor versions: PostgreSQL 9.0 writes 12, and 17 and 18 write 16. */
    static final int OLDEST_VERSION = 12;

    static final int NEWEST_VERSION = 16;

    private static final int VERSION_WITH_ACCESS_METHOD = 14;
    private static final int VERSION_WITH_ALGORITHM = 15;
    private static final int VERSION_WITH_RELATION_KIND = 16;

    private static final int MAGIC_BYTES = 5;
    private static final int VERSION_AT = 6;
    private static final int INT_SIZE_AT = 8;
    private static final int OFFSET_SIZE_AT = 9;
    private static final int FORMAT_AT = 10;
    private static final int FIXED_HEADER_BYTES = 11;
    private static final int FORMAT_CUSTOM = 1;
    private static final int INT_BYTES = 4;

    private static final int OFFSET_UNKNOWN = 1;
    private static final int OFFSET_KNOWN = 2;
    private static final int NO_DATA = 3;
    private static final int BLOCK_OF_ROWS = 1;
    private static final int BLOCK_OF_LARGE_OBJECTS = 3;

    private final Content content;
    private String place = "its header";
    private int version;
    private int offsetBytes;
    private long blocksAnnounced;
    // Stands in for the set of ids, which would grow with the input.
    private long sumOfMissingIds;

    PostgresCustomCheck(Content content) {
        this.content = content;
    }

    /** True for a layout that is known here, also if the bytes end before they say which it is. */
    static boolean opens(byte[] head) {
        String start = new String(head, 0, Math.min(head.length, SIGNATURE.length()), ISO_8859_1);
        if (head.length < MAGIC_BYTES || !SIGNATURE.startsWith(start)) {
            return false;
        }
        return head.length < FIXED_HEADER_BYTES
                || (head[VERSION_AT] >= OLDEST_VERSION
                        && head[VERSION_AT] <= NEWEST_VERSION
                        && head[INT_SIZE_AT] == INT_BYTES
                        && head[FORMAT_AT] == FORMAT_CUSTOM);
    }

    /**
     * Reads up to the end of the last block, and tells whether the blocks are compressed. What follows is ignored,
     * as pg_restore does: pg_dump leaves a second table of contents there in a file opened for appending.
     */
    boolean run() throws IOException {
        boolean compressed = readHeader();
        place = "its table of contents";
        for (long left = readCount(); left > 0; left--) {
            readEntry();
        }
        for (long block = 1; block <= blocksAnnounced; block++) {
            place = "data block " + block + " of " + blocksAnnounced;
            readBlock();
        }
        if (sumOfMissingIds != 0) {
            throw damaged("its data blocks are not the ones in its table of contents");
        }
        return compressed;
    }

    private boolean readHeader() throws IOException {
        byte[] fixed = content.peek(FIXED_HEADER_BYTES);
        skip(FIXED_HEADER_BYTES);
        version = fixed[VERSION_AT];
        offsetBytes = Byte.toUnsignedInt(fixed[OFFSET_SIZE_AT]);
        long algorithmOrLevel = version >= VERSION_WITH_ALGORITHM ? readByte() : readInt();
        skipInts(7); // the time
        skipStrings(3); // database, versions of the server and of pg_dump
        return algorithmOrLevel != 0;
    }

    private void readEntry() throws IOException {
        long id = readCount();
        skipInts(1); // whether it has data, which the offset's state repeats
        skipStrings(4); // catalog, object id, name, type
        skipInts(1); // section
        skipStrings(5); // CREATE, DROP and COPY statements, schema, tablespace
        skipStrings(version >= VERSION_WITH_ACCESS_METHOD ? 1 : 0);
        skipInts(version >= VERSION_WITH_RELATION_KIND ? 1 : 0);
        skipStrings(2); // owner, WITH OIDS
        for (long length = readInt(); length >= 0; length = readInt()) {
            skip(length); // a dependency
        }
        int offsetState = readByte();
        skip(offsetBytes);
        if (offsetState == OFFSET_UNKNOWN || offsetState == OFFSET_KNOWN) {
            blocksAnnounced++;
            sumOfMissingIds += id;
        } else if (offsetState != NO_DATA) {
            throw damaged("an entry of its table of contents is malformed");
        }
    }

    private void readBlock() throws IOException {
        int type = readByte();
        sumOfMissingIds -= readCount();
        switch (type) {
            case BLOCK_OF_ROWS -> skipChunks();
            case BLOCK_OF_LARGE_OBJECTS -> {
                for (long objectId = readInt(); objectId != 0; objectId = readInt()) {
                    skipChunks();
                }
            }
            default -> throw damaged(place + " is of no known type");
        }
    }

    private void skipChunks() throws IOException {
        for (long length = readCount(); length > 0; length = readCount()) {
            skip(length);
        }
    }

    private void skipStrings(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            skip(Math.max(0, readInt())); // a null string has the length -1
        }
    }

    private void skipInts(int count) throws IOException {
        skip(count * (1L + INT_BYTES));
    }

    private long readCount() throws IOException {
        long count = readInt();
        if (count < 0) {
            throw damaged("a count in " + place + " is negative");
        }
        return count;
    }

    /** A sign byte, then the magnitude in little-endian order. */
    private long readInt() throws IOException {
        int sign = readByte();
        if (sign > 1) {
            throw damaged("a number in " + place + " is malformed");
        }
        long magnitude = 0;
        for (int i = 0; i < INT_BYTES; i++) {
            magnitude |= (long) readByte() << (8 * i);
        }
        return sign == 0 ? magnitude : -magnitude;
    }

    private int readByte() throws IOException {
        int next = content.read();
        if (next < 0) {
            throw cut();
        }
        return next;
    }

    private void skip(long count) throws IOException {
        if (!content.discard(count)) {
            throw cut();
        }
    }

    private IncompleteInputException cut() {
        return Refusals.cut(POSTGRES_CUSTOM, "it stops before the end of " + place);
    }

    private IncompleteInputException damaged(String finding) {
        return Refusals.damaged(POSTGRES_CUSTOM, content.position(), finding);
    }
}
