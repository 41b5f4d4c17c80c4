package dev.coffer.repository;

import dev.coffer.concurrent.TaskGroup;
import dev.coffer.encoding.RandomId;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.util.Collection;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Finds out for one backup whether packs are in the store at their size, in few round trips. For one thread at a time. */
final class Presence {
    /** Beyond these, a listing is quicker than a call for each pack. */
    static final int CALLS_BEFORE_A_LISTING = 32;

    private static final int PACKS_A_LISTING_CALL = 1000;
    private static final int CALLS_AT_ONCE = 16;

    private final Packs packs;
    private long calls;
    private long nextListingAt = CALLS_BEFORE_A_LISTING;
    private boolean allWereListed;

    Presence(Packs packs) {
        this.packs = packs;
    }

    /** The answer may be as old as the backup. */
    boolean wasThere(RandomId pack) {
        if (!allWereListed && calls++ == nextListingAt) {
            nextListingAt *= 2;
            allWereListed = listingShowsAll();
        }
        return allWereListed ? packs.index.pack(pack).isPresent() : ask(pack);
    }

    /** Asks for each now, and returns those that are not there. */
    Set<RandomId> findGone(Collection<RandomId> wanted) {
        Set<RandomId> gone = ConcurrentHashMap.newKeySet();
        try (TaskGroup asking = new TaskGroup(CALLS_AT_ONCE)) {
            wanted.forEach(pack -> asking.add(() -> {
                if (!ask(pack)) {
                    gone.add(pack);
                }
            }));
            asking.finish();
        }
        return gone;
    }

    private boolean ask(RandomId pack) {
        return packs.index
                .pack(pack)
                .filter(known -> packs.store.size(ObjectName.pack(pack)).equals(OptionalLong.of(known.size())))
                .isPresent();
    }

    /** Sums are compared, since the ids need not fit in memory. False also if packs came or went meanwhile. */
    private boolean listingShowsAll() {
        LongSummaryStatistics indexed = new LongSummaryStatistics();
        packs.index.forEachPack(pack -> indexed.accept(pack.low()));
        if (indexed.getCount() > calls * PACKS_A_LISTING_CALL) {
            return false;
        }
        AtomicLong listedSum = new AtomicLong();
        packs.store.list(
                ObjectKind.PACK,
                listed -> packs.index
                        .pack(listed.name().id())
                        .filter(known -> known.size() == listed.size())
                        .ifPresent(
                                known -> listedSum.addAndGet(listed.name().id().low())));
        return listedSum.get() == indexed.getSum();
    }
}
