package dev.coffer.pack;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdDictContentType;
import com.github.luben.zstd.ZstdException;
import com.google.protobuf.ByteString;
import dev.coffer.error.DamagedException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Compresses and decompresses blocks, for one thread at a time. Its buffers are outside the heap: while zstd works on
 * an array, the garbage collector and so every other thread may have to wait.
 */
public final class BlockCodec implements AutoCloseable {
    /** On dumps, level 3 takes half as long again and saves nothing to speak of. */
    private static final int LEVEL = 2;
    /** A delta is a few long matches, which the fastest level finds as well as any. */
    private static final int DELTA_LEVEL = 1;

    private static final int DELTA_MIN_MATCH = 7;
    /** zstd finds a dictionary's matches only if its tables have room for them. */
    private static final int DELTA_HASH_LOG = 19;
    /** Reaches from the end of the largest block to the start of the largest dictionary. */
    private static final int DELTA_WINDOW_LOG = 22;

    private final ZstdCompressCtx plainCompressor = new ZstdCompressCtx().setLevel(LEVEL);
    private final ZstdCompressCtx deltaCompressor = new ZstdCompressCtx()
            .setLevel(DELTA_LEVEL)
            .setHashLog(DELTA_HASH_LOG)
            .setMinMatch(DELTA_MIN_MATCH)
            .setWindowLog(DELTA_WINDOW_LOG);
    private final ZstdDecompressCtx decompressor = new ZstdDecompressCtx();
    private final ByteBuffer content = ByteBuffer.allocateDirect(Block.MAX_BYTES);
    private final ByteBuffer frame = ByteBuffer.allocateDirect((int) Zstd.compressBound(Block.MAX_BYTES));

    /**
     * The chunks as one zstd frame, which was decoded again and compared; empty if that would save nothing.
     *
     * @param dictionary the base chunks, joined; no bytes for a plain block
     */
    public Optional<ByteString> compress(List<byte[]> chunks, byte[] dictionary) {
        content.clear();
        chunks.forEach(content::put);
        int length = content.position();
        ZstdCompressCtx compressor = dictionary.length == 0
                ? plainCompressor
                : deltaCompressor.loadDict(dictionary, ZstdDictContentType.RAW_CONTENT);
        int frameLength =
                compressor.compressDirectByteBuffer(frame.clear(), 0, frame.capacity(), content.clear(), 0, length);
        if (frameLength >= length) {
            return Optional.empty();
        }
        ByteString compressed = ByteString.copyFrom(frame, frameLength);
        if (!decodesTo(chunks, length, compressed, dictionary)) {
            throw new IllegalStateException("A block that was just compressed does not decode. Test the memory.");
        }
        return Optional.of(compressed);
    }

    /** The chunks of a block, from its opened segment. The caller checks them against their ids. */
    public List<byte[]> decode(Block block, byte[] payload, byte[] dictionary) {
        ByteBuffer joined =
                block.compressed() ? decompress(ByteBuffer.wrap(payload), dictionary) : ByteBuffer.wrap(payload);
        if (joined.remaining() != block.length()) {
            throw new DamagedException(
                    "A block has %d bytes instead of %d.".formatted(joined.remaining(), block.length()));
        }
        List<byte[]> chunks = new ArrayList<>();
        for (Block.Member member : block.chunks()) {
            byte[] chunk = new byte[member.length()];
            joined.get(chunk);
            chunks.add(chunk);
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
        plainCompressor.close();
        deltaCompressor.close();
        decompressor.close();
    }

    private boolean decodesTo(List<byte[]> chunks, int length, ByteString compressed, byte[] dictionary) {
        ByteBuffer decoded = decompress(compressed.asReadOnlyByteBuffer(), dictionary);
        int offset = 0;
        for (byte[] chunk : chunks) {
            if (decoded.limit() != length
                    || !decoded.slice(offset, chunk.length).equals(ByteBuffer.wrap(chunk))) {
                return false;
            }
            offset += chunk.length;
        }
        return true;
    }

    private ByteBuffer decompress(ByteBuffer compressed, byte[] dictionary) {
        int frameLength = compressed.remaining();
        frame.clear().put(compressed).clear();
        try {
            decompressor.loadDict(dictionary, ZstdDictContentType.RAW_CONTENT);
            return content.limit(decompressor.decompressDirectByteBuffer(
                    content.clear(), 0, content.capacity(), frame, 0, frameLength));
        } catch (ZstdException e) {
            throw new DamagedException("A block does not decompress: " + e.getMessage() + ".", e);
        }
    }
}
