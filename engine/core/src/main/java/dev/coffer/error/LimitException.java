package dev.coffer.error;

/** The input is past one of the stated limits. */
public final class LimitException extends CofferException {
    public LimitException(String message) {
        super(message, null);
    }

    public LimitException(String message, Throwable cause) {
        super(message, cause);
    }
}
