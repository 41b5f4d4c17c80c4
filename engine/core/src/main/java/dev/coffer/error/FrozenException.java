package dev.coffer.error;

/** An object is whole, but lies in a cold storage class and must be thawed before it can be read. */
public final class FrozenException extends StorageException {
    public FrozenException(String message) {
        super(message);
    }
}
