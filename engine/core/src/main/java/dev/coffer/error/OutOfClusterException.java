package dev.coffer.error;

/** This node may not write for now, since it cannot reach etcd or has lost its lease. */
public final class OutOfClusterException extends ReadOnlyException {
    public OutOfClusterException(String message) {
        super(message);
    }
}
