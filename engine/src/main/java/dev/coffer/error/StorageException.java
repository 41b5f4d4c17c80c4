package dev.coffer.error;

/** A store or local disk failed in a way that says nothing about the data. Trying again may help. */
public final class StorageException extends CofferException {
    public StorageException(String message) {
        super(message, null);
    }

    public StorageException(String message, Throwable cause) {
        super(message, cause);
    }
}
