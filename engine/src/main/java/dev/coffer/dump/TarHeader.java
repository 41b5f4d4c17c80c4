package dev.coffer.dump;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/** The few fields of a tar header that lead to the next one. */
final class TarHeader {
    static final int BYTES = 512;

    /** Far above any real file, and low enough that rounding up to a block cannot overflow. */
    static final long MAX_SIZE = 1L << 62;

    static final long MALFORMED = -1;

    private static final byte[] ZEROS = new byte[BYTES];
    private static final int SIZE_AT = 124;
    private static final int SIZE_BYTES = 12;
    private static final int CHECKSUM_AT = 148;
    private static final int CHECKSUM_BYTES = 8;
    private static final int TYPE_AT = 156;
    private static final int MAGIC_AT = 257;
    private static final int SPARSE_MAP_CONTINUES_AT = 482;
    private static final String POSIX_MAGIC = "ustar\0";
    private static final String GNU_MAGIC = "ustar  \0";

    private final byte[] block;

    TarHeader(byte[] block) {
        this.block = block;
    }

    /** Whether up to one block of bytes is, or starts like, a header. The oldest format has no magic. */
    static boolean opens(byte[] head) {
        TarHeader header = new TarHeader(head);
        return header.holds(MAGIC_AT, POSIX_MAGIC) || header.holds(MAGIC_AT, GNU_MAGIC) || header.isValid();
    }

    static boolean isZeros(byte[] block) {
        return Arrays.equals(block, 0, block.length, ZEROS, 0, block.length);
    }

    boolean isValid() {
        if (block.length < BYTES) {
            return false;
        }
        long unsignedSum = 0;
        long signedSum = 0; // what some old programs wrote
        for (int i = 0; i < BYTES; i++) {
            byte value = i >= CHECKSUM_AT && i < CHECKSUM_AT + CHECKSUM_BYTES ? (byte) ' ' : block[i];
            unsignedSum += Byte.toUnsignedInt(value);
            signedSum += value;
        }
        long recorded = octal(CHECKSUM_AT, CHECKSUM_BYTES);
        return recorded > 0 && (recorded == unsignedSum || recorded == signedSum) && size() != MALFORMED;
    }

    boolean isNamed(String name) {
        return holds(0, name + '\0');
    }

    char type() {
        return (char) Byte.toUnsignedInt(block[TYPE_AT]);
    }

    long size() {
        return block[SIZE_AT] == (byte) 0x80 ? base256(SIZE_AT + 1, SIZE_BYTES - 1) : octal(SIZE_AT, SIZE_BYTES);
    }

    /** Whether blocks that the size does not count follow, with more of an old GNU sparse file's map. */
    boolean sparseMapContinues() {
        return type() == 'S' && holds(MAGIC_AT, GNU_MAGIC) && block[SPARSE_MAP_CONTINUES_AT] != 0;
    }

    private boolean holds(int at, String text) {
        return block.length >= at + text.length() && new String(block, at, text.length(), ISO_8859_1).equals(text);
    }

    private long octal(int at, int length) {
        int next = at;
        while (next < at + length && block[next] == ' ') {
            next++;
        }
        long value = 0;
        for (; next < at + length && block[next] != ' ' && block[next] != 0; next++) {
            if (block[next] < '0' || block[next] > '7') {
                return MALFORMED;
            }
            value = value * 8 + (block[next] - '0');
        }
        return value;
    }

    private long base256(int at, int length) {
        long value = 0;
        for (int next = at; next < at + length; next++) {
            if (value >= MAX_SIZE >> 8) {
                return MALFORMED;
            }
            value = (value << 8) | Byte.toUnsignedInt(block[next]);
        }
        return value;
    }
}
