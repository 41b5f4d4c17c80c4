package dev.coffer.error;

import org.jspecify.annotations.Nullable;

/** A store or local disk failed in a way that says nothing about the data. Trying again may help. */
public sealed class StorageException extends CofferException
        permits FrozenException, LockedException, UnavailableException {
    public StorageException(String message) {
        super(message, null);
    }

    public StorageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
