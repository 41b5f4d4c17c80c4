package dev.coffer.remote;

import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** Where a server is in its life, which puts bounds of its own on how long it waits for a store. */
public enum Phase {
    /** Whoever has started it is waiting, and the address may be wrong. */
    STARTING(Duration.ofSeconds(10), Duration.ofSeconds(20)),
    RUNNING(ChronoUnit.FOREVER.getDuration(), ChronoUnit.FOREVER.getDuration()),
    /** A store that works still gets the last records. */
    STOPPING(Duration.ZERO, Duration.ofSeconds(3));

    final Duration patience;
    final Duration stillness;

    Phase(Duration patience, Duration stillness) {
        this.patience = patience;
        this.stillness = stillness;
    }
}
