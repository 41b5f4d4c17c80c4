package dev.coffer.coordination;

import dev.coffer.encoding.RandomId;
import java.util.Set;

/** The race between backups and a reclaim, as far as they run on different nodes. The defaults are for a lone server. */
public interface SharedPins {
    /** The packs that one backup has pinned. */
    interface Holder {
        /** False if the pack is about to be deleted, or an erase waits for that. */
        default boolean pin(RandomId pack) {
            return true;
        }

        /** Fails if the node has lost its lease since this was made, and the pins with it. */
        default void confirm() {}

        /** The pins then last until one more {@link #release}. */
        default void retain() {}

        default void release() {}
    }

    default Holder newHolder() {
        return new Holder() {};
    }

    default void shunning(Set<RandomId> packs, Runnable work) {
        work.run();
    }

    /** From now on, every pack that is or gets pinned is spared. One reclaim runs at a time. */
    default void beginReclaim() {}

    default boolean isSpared(RandomId pack) {
        return false;
    }

    /** False if the pack must be spared. Else no node can pin it until the reclaim ends. */
    default boolean condemn(RandomId pack) {
        return true;
    }

    default void endReclaim() {}
}
