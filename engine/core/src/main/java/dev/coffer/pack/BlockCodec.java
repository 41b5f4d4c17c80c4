package dev.coffer.pack;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.coffer.error.DamagedException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Compresses and decompresses blocks, for one thread at a time. Its buffers are outside the heap: while zstd works on
 * an array, the garbage collector and so every other thread may have to wait.
 */
public final class BlockCodec implements AutoCloseable {
    private static final int TRIAL_BYTES = 256 << 10;
    private static final int SHORT_SCRIPT_BYTES = 128 << 10;

    /** On dumps, level 3 takes half as long again and saves nothing to speak of. */
    private final ZstdCompressCtx longSearch = new ZstdCompressCtx().setLevel(2);

    /** So small a table remembers only the last few rows. */
    private final ZstdCompressCtx shortSearch =
            new ZstdCompressCtx().setLevel(1).setHashLog(10).setMinMatch(7);

    /** Short scripts are what each night costs, and take no time. */
    private final ZstdCompressCtx longestSearch = new ZstdCompressCtx().setLevel(9);

    private final ZstdDecompressCtx decompressor = new ZstdDecompressCtx();
    private final Delta delta = new Delta();
    private final ByteBuffer content = ByteBuffer.allocateDirect(Block.MAX_BYTES);
    private final ByteBuffer frame = ByteBuffer.allocateDirect((int) Zstd.compressBound(Block.MAX_BYTES));

    /** The chunks as one zstd frame, which was decoded again and compared; empty if that would save nothing. */
    public Optional<byte[]> compress(List<byte[]> chunks, Effort effort) {
        content.clear();
        chunks.forEach(content::put);
        int length = content.position();
        Effort.Search search = effort.next();
        if (search == Effort.Search.TRIAL) {
            int sample = Math.min(length, TRIAL_BYTES);
            search = effort.compared(compress(shortSearch, sample), compress(longSearch, sample));
        }
        int frameLength = compress(search == Effort.Search.SHORT ? shortSearch : longSearch, length);
        if (frameLength >= length) {
            effort.attemptFailed();
            return Optional.empty();
        }
        byte[] compressed = takeFrame(frameLength);
        requireSame(holds(decompress(compressed), chunks));
        return Optional.of(compressed);
    }

    /** The chunks as a delta on some bases, which was decoded again and compared; empty if those help too little. */
    public Optional<byte[]> compressAsDelta(List<byte[]> chunks, List<byte[]> bases) {
        if (!delta.write(chunks, bases, content.clear())) {
            return Optional.empty();
        }
        int length = content.position();
        byte[] compressed = takeFrame(compress(length <= SHORT_SCRIPT_BYTES ? longestSearch : longSearch, length));
        List<byte[]> decoded =
                chunks.stream().map(chunk -> new byte[chunk.length]).toList();
        delta.run(decompress(compressed), bases, decoded);
        requireSame(Arrays.deepEquals(decoded.toArray(), chunks.toArray()));
        return Optional.of(compressed);
    }

    /** The chunks of a block, from its opened segment. The caller checks them against their ids. */
    public List<byte[]> decode(Block block, byte[] payload, List<byte[]> bases) {
        ByteBuffer decoded = block.compressed() ? decompress(payload) : ByteBuffer.wrap(payload);
        List<byte[]> chunks =
                block.chunks().stream().map(member -> new byte[member.length()]).toList();
        if (block.isDelta()) {
            delta.run(decoded, bases, chunks);
        } else if (decoded.remaining() == block.length()) {
            chunks.forEach(decoded::get);
        } else {
            throw new DamagedException(
                    "A block has %d bytes instead of %d.".formatted(decoded.remaining(), block.length()));
        }
        return chunks;
    }

    public static byte[] join(List<byte[]> chunks) {
        ByteBuffer joined = ByteBuffer.allocate(
                chunks.stream().mapToInt(chunk -> chunk.length).sum());
        chunks.forEach(joined::put);
        return joined.array();
    }

    @Override
    public void close() {
        longSearch.close();
        shortSearch.close();
        longestSearch.close();
        decompressor.close();
    }

    private int compress(ZstdCompressCtx compressor, int length) {
        return compressor.compressDirectByteBuffer(frame.clear(), 0, frame.capacity(), content.clear(), 0, length);
    }

    private byte[] takeFrame(int length) {
        byte[] bytes = new byte[length];
        frame.get(0, bytes);
        return bytes;
    }

    private ByteBuffer decompress(byte[] compressed) {
        frame.clear().put(0, compressed);
        try {
            return content.limit(decompressor.decompressDirectByteBuffer(
                    content.clear(), 0, content.capacity(), frame, 0, compressed.length));
        } catch (ZstdException e) {
            throw new DamagedException("A block does not decompress: " + e.getMessage() + ".", e);
        }
    }

    private static boolean holds(ByteBuffer decoded, List<byte[]> chunks) {
        int offset = 0;
        for (byte[] chunk : chunks) {
            if (offset + chunk.length > decoded.limit()
                    || !decoded.slice(offset, chunk.length).equals(ByteBuffer.wrap(chunk))) {
                return false;
            }
            offset += chunk.length;
        }
        return offset == decoded.limit();
    }

    private static void requireSame(boolean same) {
        if (!same) {
            throw new IllegalStateException("A block that was just compressed does not decode. Test the memory.");
        }
    }
}
