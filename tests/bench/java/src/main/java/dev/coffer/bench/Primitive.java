package dev.coffer.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What all the benchmarks share. An operation is a byte, or in the index a look-up. */
@State(Scope.Benchmark)
@Fork(1)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public abstract class Primitive {
    /** A folder with a file for each kind of content. */
    @Param(".")
    public String samples = "";

    byte[] sample(String content) {
        try {
            return Files.readAllBytes(Path.of(samples, content));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
