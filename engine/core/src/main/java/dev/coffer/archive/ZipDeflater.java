package dev.coffer.archive;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Compresses and checksums the content of one zip entry after another. */
public final class ZipDeflater implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final byte[] ZEROS = new byte[256 << 10];

    /** Deflate blocks that refer to nothing before them, so that a hole costs copies and no compression. */
    private static final byte[] DEFLATED_ZEROS = deflateZeros();

    private final OutputStream out;
    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
    private final CRC32 crc = new CRC32();
    private final byte[] buffer = new byte[BUFFER_BYTES];

    ZipDeflater(OutputStream out) {
        this.out = out;
    }

    public void write(ByteString bytes) throws IOException {
        byte[] array = bytes.toByteArray();
        deflate(array, array.length, Deflater.NO_FLUSH);
    }

    public void writeZeros(long count) throws IOException {
        // After a full flush the deflater refers to nothing earlier either.
        deflate(ZEROS, (int) (count % ZEROS.length), count < ZEROS.length ? Deflater.NO_FLUSH : Deflater.FULL_FLUSH);
        for (long left = count / ZEROS.length; left > 0; left--) {
            crc.update(ZEROS);
            out.write(DEFLATED_ZEROS);
        }
    }

    /** Ends one entry's content, and returns its checksum. */
    long finish() throws IOException {
        deflater.finish();
        while (!deflater.finished()) {
            out.write(buffer, 0, deflater.deflate(buffer));
        }
        long checksum = crc.getValue();
        deflater.reset();
        crc.reset();
        return checksum;
    }

    @Override
    public void close() {
        deflater.end();
    }

    private void deflate(byte[] bytes, int length, int flush) throws IOException {
        crc.update(bytes, 0, length);
        deflater.setInput(bytes, 0, length);
        int count;
        do {
            count = deflater.deflate(buffer, 0, buffer.length, flush);
            out.write(buffer, 0, count);
        } while (count == buffer.length || !deflater.needsInput());
    }

    private static byte[] deflateZeros() {
        Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
        byte[] deflated = new byte[BUFFER_BYTES];
        deflater.setInput(ZEROS);
        int length = deflater.deflate(deflated, 0, deflated.length, Deflater.FULL_FLUSH);
        deflater.end();
        return Arrays.copyOf(deflated, length);
    }
}
