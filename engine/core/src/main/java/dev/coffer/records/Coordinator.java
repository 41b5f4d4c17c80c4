package dev.coffer.records;

import dev.coffer.error.ReadOnlyException;
import java.util.Optional;

/** The steps on which the servers of one repository must agree. */
public interface Coordinator {
    /**
     * Returns only if this server was allowed to write at some moment during the call. So what it made durable before
     * the call is seen by every server that takes over after it.
     *
     * @throws ReadOnlyException if it may not write, saying why
     */
    void confirmWriter();

    /** Why this server may not write, as far as it knows without asking the store. */
    Optional<String> readOnlyReason();

    static Coordinator readOnly(String reason) {
        return new Coordinator() {
            @Override
            public void confirmWriter() {
                throw new ReadOnlyException(reason);
            }

            @Override
            public Optional<String> readOnlyReason() {
                return Optional.of(reason);
            }
        };
    }
}
