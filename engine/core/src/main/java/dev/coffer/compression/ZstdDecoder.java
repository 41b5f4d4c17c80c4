package dev.coffer.compression;

import static dev.coffer.compression.Compression.MAX_ZSTD_WINDOW_BYTES;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.coffer.error.CofferException;
import dev.coffer.error.LimitException;
import java.io.IOException;
import java.nio.ByteBuffer;

/** RFC 8878. The library's own streams read inside a monitor, which pins a virtual thread on Java 21. */
final class ZstdDecoder implements MemberDecoder {
    private static final int MAGIC = 0xfd2fb528;
    private static final int MAGIC_BYTES = 4;
    private static final int SKIPPABLE_MAGIC = 0x184d2a50;
    private static final int SKIPPABLE_HEADER_BYTES = 8;
    private static final int WINDOW_DESCRIPTOR_AT = 5;
    private static final int SINGLE_SEGMENT_FLAG = 0x20;
    private static final int MAX_FRAME_HEADER_BYTES = 18;

    private final CompressedInput input;
    private final ZstdDecompressCtx context = new ZstdDecompressCtx();
    private final WindowMemory memory = WindowMemory.outsideHeap();
    private boolean frameEnded;

    ZstdDecoder(CompressedInput input) {
        this.input = input;
        context.setLongMax(Integer.numberOfTrailingZeros(MAX_ZSTD_WINDOW_BYTES));
    }

    /** Also true for a magic number that ends early. */
    static boolean opensStream(ByteBuffer bytes) {
        ByteBuffer head = bytes.slice().order(LITTLE_ENDIAN);
        if (head.limit() < MAGIC_BYTES) {
            return head.limit() >= 2 && head.getShort(0) == (short) MAGIC;
        }
        if (head.limit() >= SKIPPABLE_HEADER_BYTES && isSkippable(head.getInt(0))) {
            // LZ4 has the same skippable frames, so what follows decides where it is in sight.
            long next = SKIPPABLE_HEADER_BYTES + Integer.toUnsignedLong(head.getInt(MAGIC_BYTES));
            return next + MAGIC_BYTES > head.limit() || opensFrame(head.getInt((int) next));
        }
        return opensFrame(head.getInt(0));
    }

    // Checked here because the library also takes formats from before zstd 1.0, which ignore the window limit.
    private static boolean opensFrame(int magic) {
        return magic == MAGIC || isSkippable(magic);
    }

    private static boolean isSkippable(int magic) {
        return (magic & ~0xf) == SKIPPABLE_MAGIC;
    }

    @Override
    public boolean begin() throws IOException {
        ByteBuffer next = input.peek(MAX_FRAME_HEADER_BYTES).slice().order(LITTLE_ENDIAN);
        frameEnded = false;
        if (next.limit() > WINDOW_DESCRIPTOR_AT && next.getInt(0) == MAGIC) {
            memory.growTo(Math.clamp(windowBytes(next), 0, MAX_ZSTD_WINDOW_BYTES));
        }
        return next.limit() < MAGIC_BYTES ? opensStream(next) : opensFrame(next.getInt(0));
    }

    private static long windowBytes(ByteBuffer frame) {
        if ((frame.get(MAGIC_BYTES) & SINGLE_SEGMENT_FLAG) != 0) {
            byte[] header = new byte[Math.min(frame.limit(), MAX_FRAME_HEADER_BYTES)];
            frame.get(0, header);
            return Zstd.getFrameContentSize(header);
        }
        int descriptor = Byte.toUnsignedInt(frame.get(WINDOW_DESCRIPTOR_AT));
        long base = 1L << (10 + (descriptor >> 3));
        return base + base / 8 * (descriptor & 7);
    }

    @Override
    public int decode(byte[] target, int offset, int length) throws IOException {
        if (frameEnded) {
            return -1;
        }
        ByteBuffer compressed = input.peek(1);
        boolean sourceEnded = !compressed.hasRemaining();
        ByteBuffer decoded = ByteBuffer.wrap(target, offset, length);
        try {
            frameEnded = context.decompressByteBufferStream(decoded, compressed);
        } catch (ZstdException e) {
            throw explain(e);
        }
        int count = decoded.position() - offset;
        if (sourceEnded && count == 0 && !frameEnded) {
            throw input.cut();
        }
        return count;
    }

    @Override
    public void close() {
        context.close();
        memory.release();
    }

    private CofferException explain(ZstdException e) {
        long code = Math.abs(e.getErrorCode());
        if (code == Zstd.errFrameParameterWindowTooLarge()) {
            return new LimitException(
                    "The zstd stream needs a window of more than " + (MAX_ZSTD_WINDOW_BYTES >> 20)
                            + " MiB. Compress it with --long and no number, or without --long.",
                    e);
        }
        if (code == Zstd.errDictionaryWrong()) {
            return new LimitException("The zstd stream needs a dictionary. Compress it without one.", e);
        }
        if (code == Zstd.errMemoryAllocation()) {
            return new LimitException("There is no memory for the zstd window. Compress without --long.", e);
        }
        return input.damaged(String.valueOf(e.getMessage()));
    }
}
