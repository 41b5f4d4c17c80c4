package dev.coffer.error;

/** The request is valid, but clashes with what exists or is running. */
public final class ConflictException extends CofferException {
    public ConflictException(String message) {
        super(message, null);
    }
}
