package dev.coffer.bench;

import dev.coffer.chunk.Chunker;
import dev.coffer.crypto.Sha256;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Cutting and naming, which every byte of a backup goes through. */
public class ChunkerBenchmark extends Primitive {
    private static final int STREAM_BYTES = 4 << 20;
    private static final int PIECE_BYTES = 64 << 10;

    private final long[] gear = new SplittableRandom(1).longs(256).toArray();
    private byte[] stream = {};
    private byte[] chunk = {};

    @Setup
    public void read() {
        stream = Arrays.copyOf(sample("dump"), STREAM_BYTES);
        chunk = Arrays.copyOf(stream, PIECE_BYTES);
    }

    @Benchmark
    @OperationsPerInvocation(STREAM_BYTES)
    public void cut(Blackhole chunks) {
        Chunker chunker = new Chunker(gear, (cut, last) -> chunks.consume(cut));
        for (int offset = 0; offset < STREAM_BYTES; offset += PIECE_BYTES) {
            chunker.write(stream, offset, PIECE_BYTES);
        }
        chunker.cut(true);
    }

    @Benchmark
    @OperationsPerInvocation(PIECE_BYTES)
    public byte[] sha256() {
        return Sha256.of(chunk);
    }
}
