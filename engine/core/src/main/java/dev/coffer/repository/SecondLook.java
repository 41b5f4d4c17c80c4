package dev.coffer.repository;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Lists the packs again when one piece of work misses a chunk. In a cluster, another node may have relied on a pack that a
 * crash has left unannounced. Safe for many threads.
 */
final class SecondLook {
    private final Packs packs;
    private volatile boolean wasInVain;

    SecondLook(Packs packs) {
        this.packs = packs;
    }

    /** Where chunks are really lost, one listing shows that as well as many. */
    <T> Optional<T> unlessFound(Supplier<Optional<T>> search) {
        return search.get().or(() -> {
            if (wasInVain || !packs.lookForMore()) {
                return Optional.empty();
            }
            Optional<T> found = search.get();
            if (found.isEmpty()) {
                wasInVain = true;
            }
            return found;
        });
    }

    boolean unlessTrue(BooleanSupplier search) {
        return unlessFound(() -> Optional.of(search.getAsBoolean()).filter(found -> found))
                .isPresent();
    }
}
