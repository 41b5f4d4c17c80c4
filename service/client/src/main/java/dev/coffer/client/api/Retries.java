package dev.coffer.client.api;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.progress.Progress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tries again while the server is away. One that has never answered is taken for a wrong address. Safe for many threads. */
public final class Retries {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private final Duration usualPatience;
    private final Progress progress;
    private final Consumer<String> tell;
    private final AtomicBoolean told = new AtomicBoolean();
    private volatile @Nullable Duration patience;

    /** Failures that follow each other. For one thread. */
    public final class Outage {
        private final long start = System.nanoTime();
        private int failures;

        /** Waits for the next try, or throws the failure if patience has run out. */
        public void endure(RuntimeException failure) {
            if (System.nanoTime() - start
                    >= requireNonNullElse(patience, Duration.ZERO).toNanos()) {
                throw failure;
            }
            if (!told.getAndSet(true)) {
                tell.accept(failure.getMessage() + " Trying again.");
            }
            long end = System.nanoTime()
                    + Math.min(LONGEST_PAUSE.toNanos(), FIRST_PAUSE.toNanos() << Math.min(failures++, 10));
            while (end - System.nanoTime() > 0) {
                progress.throwIfCancelled();
                LockSupport.parkNanos(FIRST_PAUSE.toNanos());
            }
        }
    }

    /** The patience that was asked for counts from the start, and the usual one from the server's first answer. */
    public Retries(@Nullable Duration asked, Duration usual, Progress progress, Consumer<String> tell) {
        this.patience = asked;
        this.usualPatience = usual;
        this.progress = progress;
        this.tell = tell;
    }

    /** The step must be safe to repeat. A refusal that follows a passing one has that as suppressed. */
    public <T> T run(Supplier<T> step) {
        Outage outage = null;
        Refused passing = null;
        while (true) {
            try {
                T result = step.get();
                if (outage != null && told.getAndSet(false)) {
                    tell.accept("The server is back.");
                }
                return result;
            } catch (Unreachable | Refused e) {
                if (e instanceof Refused refused) {
                    if (!refused.mayPass()) {
                        Optional.ofNullable(passing).ifPresent(refused::addSuppressed);
                        throw refused;
                    }
                    passing = refused;
                }
                outage = outage == null ? new Outage() : outage;
                outage.endure(e);
            }
        }
    }

    void noteAnswer() {
        patience = requireNonNullElse(patience, usualPatience);
    }
}
