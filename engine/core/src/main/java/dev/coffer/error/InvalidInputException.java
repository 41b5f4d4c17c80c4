package dev.coffer.error;

/** A name, parameter or setting breaks a rule. */
public final class InvalidInputException extends CofferException {
    public InvalidInputException(String message) {
        super(message, null);
    }

    public InvalidInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
