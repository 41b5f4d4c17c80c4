package dev.coffer.error;

/** The repository cannot be opened as configured: a wrong passphrase, a wrong or missing store. */
public final class SetupException extends CofferException {
    public SetupException(String message) {
        super(message, null);
    }

    public SetupException(String message, Throwable cause) {
        super(message, cause);
    }
}
