package dev.coffer.error;

/** Stored bytes are not the ones that were written. Trying again will not help. */
public final class DamagedException extends CofferException {
    public DamagedException(String message) {
        super(message, null);
    }

    public DamagedException(String message, Throwable cause) {
        super(message, cause);
    }
}
