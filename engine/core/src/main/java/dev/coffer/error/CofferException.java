package dev.coffer.error;

import org.jspecify.annotations.Nullable;

/** A failure with a known cause. Unchecked, so that it passes through streams and iterators as itself. */
public abstract sealed class CofferException extends RuntimeException
        permits ConflictException,
                DamagedException,
                IncompleteInputException,
                InvalidInputException,
                LimitException,
                NoSpaceException,
                NotFoundException,
                ReadOnlyException,
                SetupException,
                StorageException,
                TooNewException {
    private final String message;

    CofferException(String message, @Nullable Throwable cause) {
        super(message, cause);
        this.message = message;
    }

    @Override
    public String getMessage() {
        return message;
    }
}
