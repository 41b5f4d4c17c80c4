package dev.coffer.compression;

import static dev.coffer.compression.Compression.MAX_XZ_WINDOW_BYTES;

import dev.coffer.error.CofferException;
import dev.coffer.error.LimitException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.tukaani.xz.ArrayCache;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.SingleXZInputStream;

/** The .xz format, with its window counted against the shared memory. */
final class XzDecoder extends LibraryDecoder {
    private static final byte[] MAGIC = {(byte) 0xfd, '7', 'z', 'X', 'Z', 0};
    private static final int MEMORY_LIMIT_KIB = (MAX_XZ_WINDOW_BYTES + WindowMemory.BUFFERS_BYTES) >> 10;

    private final Window window = new Window();
    private boolean afterMember;

    XzDecoder(CompressedInput input) {
        super(input);
    }

    /** Also true for a magic number that ends early. */
    static boolean opensStream(ByteBuffer bytes) {
        int known = Math.min(bytes.remaining(), MAGIC.length);
        return known >= 2 && bytes.slice().limit(known).equals(ByteBuffer.wrap(MAGIC, 0, known));
    }

    @Override
    boolean findMember() throws IOException {
        // The format allows zeros between streams, in fours.
        ByteBuffer next = input.peek(MAGIC.length);
        while (afterMember && next.remaining() >= Integer.BYTES && next.getInt(next.position()) == 0) {
            next.position(next.position() + Integer.BYTES);
            next = input.peek(MAGIC.length);
        }
        afterMember = true;
        return opensStream(next);
    }

    @Override
    InputStream open(InputStream compressed) throws IOException {
        return new SingleXZInputStream(compressed, MEMORY_LIMIT_KIB, window);
    }

    @Override
    CofferException explain(Exception failure) {
        return failure instanceof MemoryLimitException
                ? new LimitException(
                        "The xz stream needs a dictionary of more than " + (MAX_XZ_WINDOW_BYTES >> 20)
                                + " MiB. Compress it with one of the levels -0 to -9.",
                        failure)
                : super.explain(failure);
    }

    @Override
    public void close() {
        window.array = new byte[0];
        super.close();
    }

    /** Each block states its own window, and asks for it here. One array serves them all. */
    private final class Window extends ArrayCache {
        /** The library also asks for a buffer of this size, while the window is in use. */
        private static final int SMALL_BYTES = 64 << 10;

        private byte[] array = new byte[0];

        @Override
        public byte[] getByteArray(int size, boolean fillWithZeros) {
            if (size <= SMALL_BYTES || fillWithZeros) {
                return new byte[size];
            }
            if (size > array.length) {
                array = new byte[0];
                memory.growTo(size);
                array = new byte[size];
            }
            return array;
        }
    }
}
