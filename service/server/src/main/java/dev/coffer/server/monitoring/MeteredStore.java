package dev.coffer.server.monitoring;

import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import dev.coffer.store.Warmth;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Counts and times the calls to a store. */
public final class MeteredStore implements Store {
    private final Store store;
    private final MeterRegistry meters;
    private final Counter written;
    private final Counter read;

    public MeteredStore(Store store, MeterRegistry meters) {
        this.store = store;
        this.meters = meters;
        written = transferred(meters, "write");
        read = transferred(meters, "read");
    }

    @Override
    public void put(ObjectName name, Payload payload) {
        run("put", () -> store.put(name, payload));
        written.increment((double) payload.size());
    }

    @Override
    public byte[] read(ObjectName name, long offset, int maxLength) {
        byte[] bytes = call("read", () -> store.read(name, offset, maxLength));
        read.increment(bytes.length);
        return bytes;
    }

    @Override
    public OptionalLong size(ObjectName name) {
        return call("size", () -> store.size(name));
    }

    @Override
    public void list(ObjectKind kind, Consumer<Listed> visitor) {
        run("list", () -> store.list(kind, visitor));
    }

    @Override
    public void delete(ObjectName name) {
        run("delete", () -> store.delete(name));
    }

    @Override
    public Warmth warmth(ObjectName name) {
        return call("size", () -> store.warmth(name));
    }

    @Override
    public Warmth thaw(ObjectName name) {
        return call("thaw", () -> store.thaw(name));
    }

    @Override
    public Duration lockPeriod() {
        return store.lockPeriod();
    }

    @Override
    public void lock(ObjectName name) {
        store.lock(name);
    }

    @Override
    public Optional<Instant> lockedUntil(ObjectName name) {
        return store.lockedUntil(name);
    }

    @Override
    public void discardUnfinished() {
        run("delete", store::discardUnfinished);
    }

    @Override
    public String location() {
        return store.location();
    }

    private void run(String operation, Runnable call) {
        call(operation, () -> {
            call.run();
            return true;
        });
    }

    private <T> T call(String operation, Supplier<T> call) {
        Timer.Sample started = Timer.start(meters);
        String result = "failed";
        try {
            T value = call.get();
            result = "succeeded";
            return value;
        } finally {
            started.stop(Timer.builder("coffer.store.calls")
                    .description("Calls to the store")
                    .tags("operation", operation, "result", result)
                    .register(meters));
        }
    }

    private static Counter transferred(MeterRegistry meters, String direction) {
        return TransferMetrics.bytes(
                meters, "coffer.store.transferred", "Bytes written to and read from the store", "direction", direction);
    }
}
