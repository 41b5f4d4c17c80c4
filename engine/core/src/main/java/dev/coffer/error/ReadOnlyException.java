package dev.coffer.error;

/** This process may not write to the repository. */
public final class ReadOnlyException extends CofferException {
    public ReadOnlyException(String message) {
        super(message, null);
    }
}
