package dev.coffer.bench;

import dev.coffer.chunk.ChunkId;
import dev.coffer.crypto.CipherWarmUp;
import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.ObjectCipher;
import dev.coffer.pack.Block;
import dev.coffer.pack.BlockCodec;
import dev.coffer.pack.Effort;
import dev.coffer.store.ObjectKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A block's way into a pack and out of it, with the checks that the engine makes: each step is undone and compared. */
public class CodecBenchmark extends Primitive {
    private static final int CHUNK_BYTES = 64 << 10;

    @Param({"dump", "source", "log", "random"})
    public String content = "";

    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    private record Sample(List<byte[]> chunks, byte[] older, Block block, byte[] sealed) {}

    private final BlockCodec codec = new BlockCodec();
    private final Effort effort = new Effort();
    private final SplittableRandom random = new SplittableRandom(1);
    private final ObjectCipher cipher = Keyring.draw(random).newObject(ObjectKind.PACK, random);
    private final List<Sample> blocks = new ArrayList<>();
    private int turn;

    @Setup
    public void read() {
        CipherWarmUp.run();
        byte[] bytes = sample(content);
        for (int start = 0; start < bytes.length; start += Block.MAX_BYTES) {
            List<byte[]> chunks = new ArrayList<>();
            List<Block.Member> members = new ArrayList<>();
            for (int offset = start; offset < start + Block.MAX_BYTES; offset += CHUNK_BYTES) {
                chunks.add(Arrays.copyOfRange(bytes, offset, offset + CHUNK_BYTES));
                members.add(new Block.Member(new ChunkId(offset, 0, 0, 0), CHUNK_BYTES, List.of()));
            }
            byte[] older = BlockCodec.join(chunks);
            random.ints(2L * chunks.size(), 0, older.length).forEach(changed -> older[changed]++);
            byte[] sealed = encode(chunks);
            boolean compressed = sealed.length < Block.MAX_BYTES;
            blocks.add(new Sample(chunks, older, new Block(0, sealed.length, compressed, members, List.of()), sealed));
        }
    }

    @Benchmark
    @OperationsPerInvocation(Block.MAX_BYTES)
    public byte[] encode() {
        return encode(next().chunks());
    }

    @Benchmark
    @OperationsPerInvocation(Block.MAX_BYTES)
    public Optional<byte[]> encodeDelta() {
        Sample sample = next();
        return codec.compressAsDelta(sample.chunks(), List.of(sample.older()));
    }

    @Benchmark
    @OperationsPerInvocation(Block.MAX_BYTES)
    public List<byte[]> decode() {
        Sample sample = next();
        return codec.decode(sample.block(), cipher.open(0, sample.sealed(), 0, sample.sealed().length), List.of());
    }

    private byte[] encode(List<byte[]> chunks) {
        Optional<byte[]> frame = effort.isWorthTrying(chunks) ? codec.compress(chunks, effort) : Optional.empty();
        return cipher.seal(0, frame.orElseGet(() -> BlockCodec.join(chunks)));
    }

    private Sample next() {
        return blocks.get(turn++ % blocks.size());
    }
}
