package dev.coffer.client.api;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.progress.Progress;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tries again while the server is away. One that has never answered is taken for a wrong address. Safe for many threads. */
public final class Retries {
    private static final Duration USUAL_PATIENCE = Duration.ofMinutes(15);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private final Progress progress;
    private final Consumer<String> tell;
    private final AtomicBoolean told = new AtomicBoolean();
    private volatile @Nullable Duration patience;

    public Retries(@Nullable Duration patience, Progress progress, Consumer<String> tell) {
        this.patience = patience;
        this.progress = progress;
        this.tell = tell;
    }

    /** The step must be safe to repeat. */
    public <T> T run(Supplier<T> step) {
        long firstFailure = 0;
        for (int failures = 0; ; failures++) {
            try {
                T result = step.get();
                if (failures > 0 && told.getAndSet(false)) {
                    tell.accept("The server is back.");
                }
                return result;
            } catch (Unreachable | Refused e) {
                firstFailure = failures == 0 ? System.nanoTime() : firstFailure;
                if ((e instanceof Refused refused && !refused.mayPass())
                        || System.nanoTime() - firstFailure
                                >= requireNonNullElse(patience, Duration.ZERO).toNanos()) {
                    throw e;
                }
                if (!told.getAndSet(true)) {
                    tell.accept(e.getMessage() + " Trying again.");
                }
                pause(Math.min(LONGEST_PAUSE.toNanos(), FIRST_PAUSE.toNanos() << Math.min(failures, 10)));
            }
        }
    }

    void noteAnswer() {
        patience = requireNonNullElse(patience, USUAL_PATIENCE);
    }

    private void pause(long nanos) {
        for (long end = System.nanoTime() + nanos; end - System.nanoTime() > 0; ) {
            progress.throwIfCancelled();
            LockSupport.parkNanos(FIRST_PAUSE.toNanos());
        }
    }
}
