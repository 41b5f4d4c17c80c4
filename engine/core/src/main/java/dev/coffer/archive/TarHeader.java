package dev.coffer.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import dev.coffer.compression.Compression;
import java.util.Arrays;
import java.util.Optional;

/** One header block, in any of tar's dialects. */
public final class TarHeader {
    public static final int BYTES = 512;

    /** Tar programs write whole records, by default of this size. */
    public static final int RECORD_BYTES = 20 * BYTES;

    /** Far above any real file, and low enough that rounding up to a block cannot overflow. */
    static final long MAX_NUMBER = 1L << 62;

    static final long MALFORMED = Long.MIN_VALUE;
    static final String POSIX_MAGIC = "ustar\0";

    private static final String GNU_MAGIC = "ustar  \0";
    private static final byte[] ZEROS = new byte[BYTES];
    static final byte BASE_256_POSITIVE = (byte) 0x80;
    private static final byte BASE_256_NEGATIVE = (byte) 0xff;
    private static final int SPARSE_MAP_CONTINUES_AT = 482;
    private static final int SPARSE_EXTENSION_CONTINUES_AT = 504;

    private final byte[] block;

    public TarHeader(byte[] block) {
        this.block = block;
    }

    /** Whether up to one block of bytes is, or starts like, a header. The oldest format has no magic. */
    public static boolean opens(byte[] head) {
        TarHeader header = new TarHeader(head);
        return header.isPosix() || header.isGnu() || header.isValid();
    }

    /** Tells a stream's compression from its first block. A plain tar begins with a name, which may look like a magic. */
    public static Optional<Compression> compressionOf(byte[] head) {
        return new TarHeader(head).isValid() ? Optional.empty() : Compression.sniff(head);
    }

    public static boolean isZeros(byte[] block) {
        return Arrays.equals(block, 0, block.length, ZEROS, 0, block.length);
    }

    /** The bytes that fill the last block of some content. */
    public static int padding(long size) {
        return Math.floorMod(-size, BYTES);
    }

    /** Whether another block of a sparse map follows this one. */
    public static boolean sparseMapContinuesAfter(byte[] extension) {
        return extension[SPARSE_EXTENSION_CONTINUES_AT] != 0;
    }

    public boolean isValid() {
        if (block.length < BYTES) {
            return false;
        }
        long unsignedSum = 0;
        long signedSum = 0; // what some old programs wrote
        for (int i = 0; i < BYTES; i++) {
            byte value = i >= TarField.CHECKSUM.at() && i < TarField.CHECKSUM.end() ? (byte) ' ' : block[i];
            unsignedSum += Byte.toUnsignedInt(value);
            signedSum += value;
        }
        long recorded = number(TarField.CHECKSUM);
        return recorded > 0 && (recorded == unsignedSum || recorded == signedSum) && size() >= 0;
    }

    public boolean isNamed(String name) {
        return holds(0, name + '\0');
    }

    /** One of {@link TarType}, or a letter unknown to it. */
    public char type() {
        return (char) Byte.toUnsignedInt(block[TarField.TYPE.at()]);
    }

    public long size() {
        return number(TarField.SIZE);
    }

    /** Whether blocks that the size does not count follow, with more of an old GNU sparse file's map. */
    public boolean sparseMapContinues() {
        return type() == TarType.SPARSE_FILE && isGnu() && isSet(SPARSE_MAP_CONTINUES_AT);
    }

    boolean isPosix() {
        return holds(TarField.MAGIC.at(), POSIX_MAGIC);
    }

    boolean isGnu() {
        return holds(TarField.MAGIC.at(), GNU_MAGIC);
    }

    boolean isSet(int at) {
        return block[at] != 0;
    }

    ByteString name() {
        // GNU keeps times where POSIX has the prefix.
        return isPosix() && isSet(TarField.PREFIX.at())
                ? text(TarField.PREFIX).concat(ByteString.copyFromUtf8("/")).concat(text(TarField.NAME))
                : text(TarField.NAME);
    }

    ByteString text(TarField field) {
        int end = field.at();
        while (end < field.end() && isSet(end)) {
            end++;
        }
        return ByteString.copyFrom(block, field.at(), end - field.at());
    }

    /** In octal or base 256; else {@link #MALFORMED}. */
    long number(TarField field) {
        byte first = block[field.at()];
        if (first == BASE_256_POSITIVE || first == BASE_256_NEGATIVE) {
            return base256(field);
        }
        // AIX lets the NUL that ends the size fall on the time's first byte.
        boolean overwritten = first == 0 && field.equals(TarField.MODIFIED);
        return octal(overwritten ? field.at() + 1 : field.at(), field.end());
    }

    private boolean holds(int at, String text) {
        return block.length >= at + text.length() && new String(block, at, text.length(), ISO_8859_1).equals(text);
    }

    private long octal(int from, int end) {
        int next = from;
        while (next < end && block[next] == ' ') {
            next++;
        }
        long value = 0;
        for (; next < end && block[next] != ' ' && block[next] != 0; next++) {
            if (block[next] < '0' || block[next] > '7') {
                return MALFORMED;
            }
            value = value * 8 + (block[next] - '0');
        }
        return value;
    }

    private long base256(TarField field) {
        long value = block[field.at()] == BASE_256_NEGATIVE ? -1 : 0;
        for (int next = field.at() + 1; next < field.end(); next++) {
            if (Math.abs(value) >= MAX_NUMBER >> 8) {
                return MALFORMED;
            }
            value = (value << 8) | Byte.toUnsignedInt(block[next]);
        }
        return value;
    }
}
