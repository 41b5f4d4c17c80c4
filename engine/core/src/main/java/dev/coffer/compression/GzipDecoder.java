package dev.coffer.compression;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** RFC 1952. The JDK's own stream guesses from {@code available()} whether another member follows. */
final class GzipDecoder implements MemberDecoder {
    private static final int MAGIC = 0x1f8b;
    private static final int DEFLATE = 8;
    private static final int HAS_HEADER_CRC = 0x02;
    private static final int HAS_EXTRA = 0x04;
    private static final int HAS_NAME = 0x08;
    private static final int HAS_COMMENT = 0x10;
    private static final int RESERVED_FLAGS = 0xe0;

    private final CompressedInput input;
    private final Inflater inflater = new Inflater(true);
    private final CRC32 crc = new CRC32();

    GzipDecoder(CompressedInput input) {
        this.input = input;
    }

    /** Also true for a header that ends early. */
    static boolean opensMember(ByteBuffer bytes) {
        ByteBuffer head = bytes.slice();
        return head.limit() >= 2
                && head.getShort(0) == MAGIC
                && (head.limit() < 3 || head.get(2) == DEFLATE)
                && (head.limit() < 4 || (head.get(3) & RESERVED_FLAGS) == 0);
    }

    @Override
    public boolean begin() throws IOException {
        if (!opensMember(input.peek(4))) {
            return false;
        }
        crc.reset();
        readHeader();
        crc.reset();
        inflater.reset();
        return true;
    }

    @Override
    public int decode(byte[] target, int offset, int length) throws IOException {
        if (inflater.finished()) {
            checkTrailer();
            return -1;
        }
        // The trailer is still to come, so a whole member always has a byte left here.
        inflater.setInput(input.require(1));
        try {
            int count = inflater.inflate(target, offset, length);
            crc.update(target, offset, count);
            return count;
        } catch (DataFormatException e) {
            throw input.damaged(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void close() {
        inflater.end();
    }

    private void readHeader() throws IOException {
        skip(3); // magic, method
        long flags = readNumber(1);
        skip(6); // time, level, operating system
        if ((flags & HAS_EXTRA) != 0) {
            skip(readNumber(2));
        }
        if ((flags & HAS_NAME) != 0) {
            skipText();
        }
        if ((flags & HAS_COMMENT) != 0) {
            skipText();
        }
        long headerCrc = crc.getValue() & 0xffff;
        if ((flags & HAS_HEADER_CRC) != 0 && readNumber(2) != headerCrc) {
            throw input.damaged("a header fails its checksum");
        }
    }

    private void checkTrailer() throws IOException {
        long contentCrc = crc.getValue();
        if (readNumber(4) != contentCrc) {
            throw input.damaged("the content fails its checksum");
        }
        if (readNumber(4) != (inflater.getBytesWritten() & 0xffff_ffffL)) {
            throw input.damaged("the content does not have the recorded length");
        }
    }

    private void skipText() throws IOException {
        long last;
        do {
            last = readNumber(1);
        } while (last != 0);
    }

    private void skip(long count) throws IOException {
        for (long i = 0; i < count; i++) {
            readNumber(1);
        }
    }

    /** Little-endian. Feeds the checksum, which may cover the header. */
    private long readNumber(int bytes) throws IOException {
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            byte next = input.require(1).get();
            crc.update(next);
            value |= Byte.toUnsignedLong(next) << (8 * i);
        }
        return value;
    }
}
