package dev.coffer.remote;

import dev.coffer.error.NotFoundException;
import dev.coffer.store.Payload;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;

/** Counts what one store bills, and keeps its bytes within their limits. */
public final class Traffic {
    final Ticker ticker;

    private final MeterRegistry meters;
    private final String label;
    private final Bandwidth up;
    private final Bandwidth down;
    private final Counter written;
    private final Counter read;
    private final Counter retries;

    /** The limits are in bytes a second, and zero is none. */
    public Traffic(MeterRegistry meters, String label, long uploadLimit, long downloadLimit, Ticker ticker) {
        this.meters = meters;
        this.label = label;
        this.ticker = ticker;
        up = new Bandwidth(uploadLimit, ticker);
        down = new Bandwidth(downloadLimit, ticker);
        written = transferred("write");
        read = transferred("read");
        retries = Counter.builder("coffer.store.retries")
                .description("Calls to a store that repeat one that failed")
                .tag("store", label)
                .register(meters);
    }

    /** Makes one attempt. That an object is missing is an answer like any other. */
    public <T> T call(String operation, Supplier<T> attempt) {
        Timer.Sample started = Timer.start(meters);
        String result = "succeeded";
        try {
            return attempt.get();
        } catch (RuntimeException e) {
            result = e instanceof NotFoundException ? result : "failed";
            throw e;
        } finally {
            started.stop(Timer.builder("coffer.store.calls")
                    .description("Calls to a store: each attempt, and each page of a listing")
                    .tags("store", label, "operation", operation, "result", result)
                    .register(meters));
        }
    }

    /** The same bytes, which are counted and held back as they are read. */
    public Payload sending(Payload payload) {
        return new Upload(payload, this, new Attempt(ticker)).payload();
    }

    /** A range arrives in one piece, so the wait comes after it. */
    public byte[] received(byte[] bytes) {
        read.increment(bytes.length);
        down.pay(bytes.length);
        return bytes;
    }

    /** For a server that is stopping. */
    public void liftLimits() {
        up.lift();
        down.lift();
    }

    int send(InputStream in, byte[] bytes, int offset, int length) throws IOException {
        int count = in.read(bytes, offset, up.slice(length));
        if (count > 0) {
            up.pay(count);
            written.increment(count);
        }
        return count;
    }

    void retried() {
        retries.increment();
    }

    private Counter transferred(String direction) {
        return Counter.builder("coffer.store.transferred")
                .baseUnit("bytes")
                .description("Bytes written to and read from a store")
                .tags("store", label, "direction", direction)
                .register(meters);
    }
}
