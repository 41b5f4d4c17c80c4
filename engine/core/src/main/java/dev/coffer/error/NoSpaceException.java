package dev.coffer.error;

/** A disk or quota is full. */
public final class NoSpaceException extends CofferException {
    public NoSpaceException(String message) {
        super(message, null);
    }

    public NoSpaceException(String message, Throwable cause) {
        super(message, cause);
    }
}
