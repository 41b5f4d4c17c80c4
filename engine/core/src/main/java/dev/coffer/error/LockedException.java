package dev.coffer.error;

/** A store will not delete an object before its lock has run out. */
public final class LockedException extends StorageException {
    public LockedException(String message) {
        super(message);
    }
}
