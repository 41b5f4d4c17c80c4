package dev.coffer.error;

/** The data to back up is empty, broke off, or is not what it was said to be. */
public final class IncompleteInputException extends CofferException {
    public IncompleteInputException(String message) {
        super(message, null);
    }

    public IncompleteInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
