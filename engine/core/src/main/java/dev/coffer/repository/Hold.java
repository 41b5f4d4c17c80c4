package dev.coffer.repository;

import dev.coffer.concurrent.Mutex;
import dev.coffer.coordination.SharedPins;
import dev.coffer.encoding.RandomId;
import java.util.HashSet;
import java.util.Set;

/** The packs that one backup has written or relies on. No reclaim, on any node, deletes them until this is closed. */
public final class Hold implements AutoCloseable {
    private final Pins pins;
    private final SharedPins.Holder shared;
    private final Set<RandomId> packs = new HashSet<>();
    private final Mutex mutex = new Mutex();
    private boolean closed;

    Hold(Pins pins, SharedPins.Holder shared) {
        this.pins = pins;
        this.shared = shared;
    }

    /** False if the pack is about to be deleted, or an erase waits for that. */
    boolean add(RandomId pack) {
        return mutex.get(() -> packs.contains(pack)
                || (!pins.isShunned(pack) && !pins.isCondemned(pack) && shared.pin(pack) && pin(pack)));
    }

    void confirm() {
        shared.confirm();
    }

    /** A second hold on the same packs, which lasts until it is closed itself. */
    Hold copy() {
        return mutex.get(() -> {
            Hold copy = new Hold(pins, shared);
            shared.retain();
            packs.forEach(copy::pin);
            return copy;
        });
    }

    @Override
    public void close() {
        mutex.run(() -> {
            packs.forEach(pins::unpin);
            packs.clear();
            if (!closed) {
                closed = true;
                shared.release();
            }
        });
    }

    private boolean pin(RandomId pack) {
        return pins.pin(pack) && packs.add(pack);
    }
}
