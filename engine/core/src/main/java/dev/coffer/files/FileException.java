package dev.coffer.files;

import java.io.IOException;

/** A call on one file failed. The message is the system's reason, and names no path. */
public final class FileException extends IOException {
    /** The failures that callers tell apart. */
    public enum Kind {
        MISSING,
        EXISTS,
        DENIED,
        UNSUPPORTED,
        FULL,
        OTHER
    }

    private final Kind kind;
    private final String reason;

    public FileException(Kind kind, String reason) {
        super(reason);
        this.kind = kind;
        this.reason = reason;
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    @Override
    public String getMessage() {
        return reason;
    }
}
