package dev.coffer.error;

/** An object is whole, but lies in a cold storage class and must be thawed before it can be read. */
public final class FrozenException extends StorageException {
    public static final String REMEDY = "Thaw it first, with a `thaw` task or `coffer recover thaw`. That takes hours.";

    public FrozenException(String message) {
        super(message);
    }
}
