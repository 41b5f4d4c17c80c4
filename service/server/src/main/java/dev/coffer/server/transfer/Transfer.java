package dev.coffer.server.transfer;

import dev.coffer.concurrent.Mutex;
import dev.coffer.error.CofferException;
import dev.coffer.error.NotFoundException;
import dev.coffer.exchange.TreeIntake;
import dev.coffer.server.job.Backups;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's backup, between its requests. The lock is held for a step, not a request, whose connection may be dead. */
final class Transfer {
    private static final Logger LOG = LoggerFactory.getLogger(Transfer.class);

    final String owner;
    final Backups.Running running;

    private final TreeIntake intake;
    private final InstantSource clock;
    private final Mutex mutex = new Mutex();
    private final AtomicInteger steps = new AtomicInteger();
    private volatile Instant lastHeard;

    Transfer(String owner, Backups.Running running, TreeIntake intake, InstantSource clock) {
        this.owner = owner;
        this.running = running;
        this.intake = intake;
        this.clock = clock;
        this.lastHeard = clock.instant();
    }

    static NotFoundException gone() {
        return new NotFoundException(
                "There is no such transfer for this token. It has ended or expired; begin a new one.");
    }

    <T> T step(Function<TreeIntake, T> work) {
        steps.incrementAndGet();
        try {
            return mutex.get(() -> {
                if (!running.isRunning()) {
                    throw gone();
                }
                return work.apply(intake);
            });
        } finally {
            touch();
            steps.decrementAndGet();
        }
    }

    void touch() {
        lastHeard = clock.instant();
    }

    boolean isSilentFor(Duration time) {
        return steps.get() == 0 && clock.instant().isAfter(lastHeard.plus(time));
    }

    /** Stores what has come so far, for a later transfer to find. One that cannot is left to fail at its next step. */
    void flush() {
        mutex.run(() -> {
            try {
                if (running.isRunning()) {
                    running.backup().writer().finish();
                }
            } catch (CofferException e) {
                LOG.warn(
                        "What a client had sent for job {} was not kept. {}",
                        running.job().name(),
                        e.getMessage());
            }
        });
    }

    /** False if it had ended before. */
    boolean end() {
        return mutex.get(() -> {
            if (!running.isRunning()) {
                return false;
            }
            try (running) {
                intake.close();
            }
            return true;
        });
    }
}
