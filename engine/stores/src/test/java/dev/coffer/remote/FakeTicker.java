package dev.coffer.remote;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/** Time in which a pause takes none. */
final class FakeTicker extends Ticker {
    final List<Duration> pauses = new CopyOnWriteArrayList<>();
    private final AtomicLong now = new AtomicLong();

    @Override
    public long nanos() {
        return now.get();
    }

    @Override
    public void pause(Duration time, Future<?> unless) {
        if (!unless.isDone()) {
            pauses.add(time);
            pass(time);
        }
    }

    void pass(Duration time) {
        now.addAndGet(time.toNanos());
    }

    Duration passed() {
        return since(0);
    }
}
