package dev.coffer.remote;

import dev.coffer.Samples;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.StorageException;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;

/** A store over a {@link ScriptedRemote}, in fake time. */
@Timeout(60)
abstract class ScriptedStoreBase {
    static final Duration PATIENCE = Duration.ofMinutes(5);
    static final Duration STALL = Duration.ofMinutes(1);
    static final ObjectName PACK = ObjectName.pack(new RandomId(1, 2));
    static final byte[] BYTES = Samples.noise(1, 100_000);

    @AutoClose
    final ScriptedRemote remote = new ScriptedRemote();

    final FakeTicker ticker = new FakeTicker();
    final MeterRegistry meters = new SimpleMeterRegistry();
    final RemoteStore store = limitedTo(0, 0);
    final CountDownLatch interrupted = new CountDownLatch(1);

    RemoteStore limitedTo(long up, long down) {
        return new RemoteStore(remote, new Traffic(meters, "offsite", up, down, ticker), PATIENCE, STALL);
    }

    static byte[] take(Payload payload, int bytes) {
        return Uncheck.get(() -> {
            try (InputStream in = payload.source().open()) {
                return in.readNBytes(bytes);
            }
        });
    }

    /** Lets the time pass, and then blocks until it is interrupted. */
    void hang(Duration time) {
        ticker.pass(time);
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            interrupted.countDown();
            throw new StorageException("Interrupted.", e);
        }
    }

    double bytes(String direction) {
        return meters.get("coffer.store.transferred")
                .tags("store", "offsite", "direction", direction)
                .counter()
                .count();
    }

    long calls(String operation, String result) {
        return meters.get("coffer.store.calls")
                .tags("store", "offsite", "operation", operation, "result", result)
                .timer()
                .count();
    }
}
