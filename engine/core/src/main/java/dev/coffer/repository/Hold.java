package dev.coffer.repository;

import dev.coffer.encoding.RandomId;
import java.util.HashSet;
import java.util.Set;

/** The packs that one backup has written or relies on. No reclaim deletes them until this is closed. */
public final class Hold implements AutoCloseable {
    private final Pins pins;
    private final Set<RandomId> packs = new HashSet<>();

    Hold(Pins pins) {
        this.pins = pins;
    }

    /** False if the pack is about to be deleted, or an erase waits for that. */
    synchronized boolean add(RandomId pack) {
        return packs.contains(pack) || (!pins.isShunned(pack) && pin(pack));
    }

    /** A second hold on the same packs, which lasts until it is closed itself. */
    synchronized Hold copy() {
        Hold copy = new Hold(pins);
        packs.forEach(copy::pin);
        return copy;
    }

    @Override
    public synchronized void close() {
        packs.forEach(pins::unpin);
        packs.clear();
    }

    private synchronized boolean pin(RandomId pack) {
        return pins.pin(pack) && packs.add(pack);
    }
}
