package dev.coffer.repository;

import dev.coffer.chunk.ChunkKind;
import dev.coffer.encoding.RandomId;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Which packs have blocks in the {@link DiskCache}, and which goes next. For one thread at a time.
 *
 * <p>Bases are read in the same order night after night. If the least recently used always went, a dump larger than the
 * cache would push each base out just before it is needed. So a base displaces only what has lain idle for days.
 */
final class CacheLedger {
    static final Duration IDLE = Duration.ofDays(3);

    /** Keeps this ledger to a few megabytes, however large the cache. */
    private static final int MAX_PACKS = 32_768;

    private record Entry(long bytes, Instant lastUse) {}

    private final long maxBytes;

    // The least recently used come first.
    private final SequencedMap<RandomId, Entry> pages = new LinkedHashMap<>();
    private final SequencedMap<RandomId, Entry> bases = new LinkedHashMap<>();

    private final AtomicLong bytes = new AtomicLong();

    CacheLedger(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** Any thread may ask this. */
    long bytes() {
        return bytes.get();
    }

    boolean contains(RandomId pack) {
        return pages.containsKey(pack) || bases.containsKey(pack);
    }

    boolean hasRoomFor(long moreBytes) {
        return moreBytes <= maxBytes - bytes() && pages.size() + bases.size() < MAX_PACKS;
    }

    /** Notes a use of a pack, and by how much it has grown or shrunk. */
    void use(ChunkKind kind, RandomId pack, long moreBytes, Instant now) {
        SequencedMap<RandomId, Entry> packs = kind == ChunkKind.PAGE ? pages : bases;
        Entry old = packs.getOrDefault(pack, new Entry(0, now));
        Entry used = new Entry(Math.max(0, old.bytes() + moreBytes), now);
        packs.putLast(pack, used);
        bytes.addAndGet(used.bytes() - old.bytes());
    }

    void remove(RandomId pack) {
        Entry entry = pages.containsKey(pack) ? pages.remove(pack) : bases.remove(pack);
        bytes.addAndGet(entry == null ? 0 : -entry.bytes());
    }

    /** What is missed least: bases before pages. */
    Optional<RandomId> leastNeeded() {
        return Optional.ofNullable(bases.isEmpty() ? pages.firstEntry() : bases.firstEntry())
                .map(Map.Entry::getKey);
    }

    /** What may go to make room for a block of a kind. */
    Optional<RandomId> givesWayTo(ChunkKind kind, Instant now) {
        return kind == ChunkKind.PAGE
                ? leastNeeded()
                : Optional.ofNullable(bases.firstEntry())
                        // A clock that was set back must not keep it for ever.
                        .filter(oldest -> Duration.between(oldest.getValue().lastUse(), now)
                                        .abs()
                                        .compareTo(IDLE)
                                > 0)
                        .map(Map.Entry::getKey);
    }
}
