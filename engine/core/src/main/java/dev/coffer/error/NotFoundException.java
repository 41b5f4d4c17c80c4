package dev.coffer.error;

/** What was asked for does not exist. */
public final class NotFoundException extends CofferException {
    public NotFoundException(String message) {
        super(message, null);
    }

    public NotFoundException(String message, Throwable cause) {
        super(message, cause);
    }
}
