package dev.coffer.error;

/** This process may not write to the repository. */
public sealed class ReadOnlyException extends CofferException permits OutOfClusterException {
    public ReadOnlyException(String message) {
        super(message, null);
    }
}
