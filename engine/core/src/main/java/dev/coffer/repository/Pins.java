package dev.coffer.repository;

import dev.coffer.coordination.SharedPins;
import dev.coffer.encoding.RandomId;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Settles, pack by pack, the race between backups that want to rely on a pack and a reclaim that wants to delete it.
 *
 * <p>A reclaim knows only the snapshots from before its start. So it spares every pack that is pinned at any moment while
 * it runs, even if the backup has ended since. No pack can be pinned once it is condemned.
 */
final class Pins {
    private static final int REMOVED_KEPT = 4096;

    private final SharedPins shared;
    /** By other nodes. A listing that ran meanwhile may bring one back into the index. */
    private final SequencedSet<RandomId> removed = new LinkedHashSet<>();

    private final Map<RandomId, Integer> holders = new HashMap<>();
    private final Set<RandomId> condemned = new HashSet<>();
    private final Set<RandomId> spared = new HashSet<>();
    private final List<Set<RandomId>> shunned = new CopyOnWriteArrayList<>();
    private boolean reclaiming;

    Pins(SharedPins shared) {
        this.shared = shared;
    }

    Hold newHold() {
        return new Hold(this, shared.newHolder());
    }

    synchronized boolean pin(RandomId pack) {
        if (isCondemned(pack)) {
            return false;
        }
        holders.merge(pack, 1, Integer::sum);
        if (reclaiming) {
            spared.add(pack);
        }
        return true;
    }

    /** Whether a backup that does not hold the pack yet should do without it. */
    boolean isShunned(RandomId pack) {
        return shunned.stream().anyMatch(packs -> packs.contains(pack));
    }

    void shunning(Set<RandomId> packs, Runnable work) {
        shunned.add(packs);
        try {
            shared.shunning(packs, work);
        } finally {
            shunned.remove(packs);
        }
    }

    synchronized void unpin(RandomId pack) {
        holders.computeIfPresent(pack, (id, count) -> count == 1 ? null : count - 1);
    }

    void beginReclaim() {
        shared.beginReclaim();
        synchronized (this) {
            reclaiming = true;
            spared.addAll(holders.keySet());
        }
    }

    void endReclaim() {
        synchronized (this) {
            reclaiming = false;
            spared.clear();
        }
        shared.endReclaim();
    }

    boolean isSpared(RandomId pack) {
        return isSparedHere(pack) || shared.isSpared(pack);
    }

    /** False if the pack must be spared. */
    boolean condemn(RandomId pack) {
        return shared.condemn(pack) && condemnHere(pack);
    }

    /** For packs that an earlier server may still be about to delete. */
    synchronized void distrust(Collection<RandomId> packs) {
        packs.stream().filter(pack -> !removed.contains(pack)).forEach(condemned::add);
    }

    synchronized boolean isCondemned(RandomId pack) {
        return condemned.contains(pack) || removed.contains(pack);
    }

    /** The pack has left the store and the index. */
    synchronized void forget(RandomId pack) {
        condemned.remove(pack);
    }

    synchronized void noteRemoved(RandomId pack) {
        if (removed.add(pack) && removed.size() > REMOVED_KEPT) {
            removed.removeFirst();
        }
    }

    private synchronized boolean isSparedHere(RandomId pack) {
        return spared.contains(pack);
    }

    private synchronized boolean condemnHere(RandomId pack) {
        if (spared.contains(pack)) {
            return false;
        }
        condemned.add(pack);
        return true;
    }
}
