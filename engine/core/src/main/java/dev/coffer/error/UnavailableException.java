package dev.coffer.error;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A store is out of reach or busy. That says nothing against the object that was asked for, and may pass. */
public final class UnavailableException extends StorageException {
    private final Duration retryAfter;

    public UnavailableException(String message, @Nullable Throwable cause) {
        this(message, cause, Duration.ZERO);
    }

    public UnavailableException(String message, @Nullable Throwable cause, Duration retryAfter) {
        super(message, cause);
        this.retryAfter = retryAfter;
    }

    /** How long the store has asked to be left alone. */
    public Duration retryAfter() {
        return retryAfter;
    }
}
