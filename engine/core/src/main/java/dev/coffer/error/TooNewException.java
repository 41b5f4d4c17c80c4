package dev.coffer.error;

/** The repository uses a format version or feature that this release does not know. */
public final class TooNewException extends CofferException {
    public TooNewException(String message) {
        super(message, null);
    }
}
