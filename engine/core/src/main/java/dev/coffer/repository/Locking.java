package dev.coffer.repository;

import dev.coffer.concurrent.TaskGroup;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.NotFoundException;
import dev.coffer.records.Records;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.util.Collection;

/** Locks what a new snapshot needs, in a store that has a lock period. */
record Locking(Store store, KeyKeeper keys, Records records) {
    private static final int PARALLEL_CALLS = 16;

    void lockWithTheRest(Collection<RandomId> packs) {
        if (store.lockPeriod().isZero()) {
            return;
        }
        try (TaskGroup calls = new TaskGroup(PARALLEL_CALLS)) {
            packs.forEach(pack -> calls.add(() -> store.lock(ObjectName.pack(pack))));
            calls.add(() -> store.lock(ObjectName.DESCRIPTOR));
            calls.add(keys::lock);
            records.lockLasting(calls);
            calls.finish();
        } catch (NotFoundException e) {
            throw new DamagedException(
                    "The snapshot cannot be locked. Run a repair, and back up again. " + e.getMessage(), e);
        }
    }
}
