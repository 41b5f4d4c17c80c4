package dev.coffer.coordination;

import dev.coffer.encoding.RandomId;
import java.time.Instant;

/**
 * A node, as the others see it.
 *
 * @param id new each time that it joins
 * @param slot the key slot of the passphrase that it was started with
 */
public record Member(
        RandomId id, String name, String url, Instant since, State state, boolean confirmed, RandomId slot) {
    /** Only an active node is given work. */
    public enum State {
        JOINING,
        ACTIVE,
        DRAINING
    }

    Member with(State newState, boolean nowConfirmed) {
        return new Member(id, name, url, since, newState, nowConfirmed, slot);
    }
}
