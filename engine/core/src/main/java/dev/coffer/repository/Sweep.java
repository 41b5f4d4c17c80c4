package dev.coffer.repository;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.NoSpaceException;
import dev.coffer.progress.Progress;
import dev.coffer.store.ObjectName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Acts on a survey: deletes the packs of which nothing stays, then copies the rest out of the most wasteful ones. */
final class Sweep {
    /** Freeing the last of the waste would take most of the copying. */
    private static final int TOLERATED_WASTE_PERCENT = 4;

    private static final int SMALL_PACKS_TO_A_FULL_ONE = 8;
    private static final int MAX_PACKS_AT_ONCE = 256;
    private static final int MAX_CHUNKS_AT_ONCE = 32_768;

    private final Packs packs;
    private final Survey survey;
    private final Condemnations condemnations;
    private final Progress progress;
    private final boolean thorough;
    private final long[] wasteByPercent = new long[101];
    private final Map<ChunkKind, Integer> smallPacks = new EnumMap<>(ChunkKind.class);
    private final Map<ChunkKind, List<PackUse>> batches = new EnumMap<>(ChunkKind.class);
    private long keptBytes;
    private long reclaimableBytes;
    private final Set<RandomId> pinnedPacks = new HashSet<>();
    private int stuckPacks;
    private long lockedBytes;
    private @Nullable Instant lockedUntil;

    Sweep(Packs packs, Survey survey, Condemnations condemnations, Progress progress, boolean thorough) {
        this.packs = packs;
        this.survey = survey;
        this.condemnations = condemnations;
        this.progress = progress;
        this.thorough = thorough;
    }

    Reclaim.Result run() {
        // These need no room, and make some for the copies.
        List<PackUse> unneeded = new ArrayList<>();
        PackUse.forEach(packs, survey, use -> {
            if (!use.blocks().isEmpty()) {
                count(use);
            } else if (!waitsForItsLock(use) && unneeded.add(use) && unneeded.size() == MAX_PACKS_AT_ONCE) {
                delete(unneeded);
                unneeded.clear();
            }
        });
        delete(unneeded);

        int leastWastePercent = leastWastePercentToCopy();
        PackUse.forEach(packs, survey, use -> {
            if (!use.blocks().isEmpty()) {
                consider(use, leastWastePercent);
            }
        });
        batches.values().forEach(this::replace);
        return new Reclaim.Result(reclaimableBytes, pinnedPacks, stuckPacks, lockedBytes, lockedUntil);
    }

    private void count(PackUse use) {
        keptBytes += use.keptBytes();
        wasteByPercent[use.wastePercent()] += use.wasteBytes();
        if (isSmall(use)) {
            smallPacks.merge(use.pack().kind(), 1, Integer::sum);
        }
    }

    private int leastWastePercentToCopy() {
        int percent = 0;
        long tolerated = 0;
        while (percent < wasteByPercent.length
                && (tolerated += wasteByPercent[percent]) * 100 <= keptBytes * TOLERATED_WASTE_PERCENT) {
            percent++;
        }
        return percent;
    }

    private void consider(PackUse use, int leastWastePercent) {
        boolean merges = isSmall(use) && smallPacks.getOrDefault(use.pack().kind(), 0) >= SMALL_PACKS_TO_A_FULL_ONE;
        if (!merges && !use.mustGo() && !(thorough ? use.hasUnkept() : use.wastePercent() >= leastWastePercent)) {
            reclaimableBytes += use.wasteBytes();
        } else if (use.unsound()) {
            leave(use, "It has damage. Repair it, or back the same data up again.");
        } else if (packs.pins.isSpared(use.id())) {
            spare(use);
        } else if (!waitsForItsLock(use)) {
            List<PackUse> batch = batches.computeIfAbsent(use.pack().kind(), kind -> new ArrayList<>());
            if (!fitInOnePack(Stream.concat(batch.stream(), Stream.of(use)).toList())) {
                replace(batch);
                batch.clear();
            }
            batch.add(use);
        }
    }

    private boolean fitInOnePack(List<PackUse> batch) {
        return batch.size() <= MAX_PACKS_AT_ONCE
                && batch.stream().mapToLong(PackUse::keptBytes).sum() <= packs.packBytes()
                && batch.stream()
                                .flatMap(use -> use.blocks().stream())
                                .mapToInt(block -> block.block().chunks().size())
                                .sum()
                        <= MAX_CHUNKS_AT_ONCE;
    }

    private void replace(List<PackUse> batch) {
        if (batch.isEmpty()) {
            return;
        }
        try {
            copyOut(batch);
        } catch (NoSpaceException | DamagedException e) {
            if (batch.size() == 1) {
                leave(batch.getFirst(), e.getMessage());
            } else {
                // One may fit where all do not, and one that is damaged should not hold up the rest.
                batch.forEach(use -> replace(List.of(use)));
            }
            return;
        }
        delete(batch);
    }

    private void copyOut(List<PackUse> batch) {
        PackCopier copier = new PackCopier(packs, batch.getFirst().pack().kind(), true);
        try (copier) {
            batch.stream().flatMap(use -> use.blocks().stream()).forEach(block -> {
                progress.throwIfCancelled();
                copier.copy(block);
            });
            copier.finish();
            copier.readBack();
        } finally {
            progress.count(Reclaim.WRITTEN_BYTES, copier.writtenBytes());
        }
    }

    private void delete(List<PackUse> batch) {
        progress.throwIfCancelled();
        Map<RandomId, PackUse> left = new LinkedHashMap<>();
        batch.forEach(use -> left.put(use.id(), use));
        Set<RandomId> locked = batch.stream()
                .filter(use -> thorough && noteLock(use))
                .map(PackUse::id)
                .collect(Collectors.toSet());
        condemnations.delete(List.copyOf(left.keySet()), locked::contains, pack -> {
            progress.count(
                    Reclaim.DELETED_BYTES,
                    requireNonNull(left.remove(pack)).pack().size());
            progress.count("deletedPacks", 1);
        });
        left.values().stream().filter(use -> !packs.pins.isCondemned(use.id())).forEach(this::spare);
    }

    /**
     * Copying out of a locked pack frees nothing. A thorough sweep does it all the same, since backups would otherwise
     * go on using the pack, and its lock would never end.
     */
    private boolean waitsForItsLock(PackUse use) {
        return !thorough && !packs.pins.isSpared(use.id()) && noteLock(use);
    }

    /** False if the pack has none. */
    private boolean noteLock(PackUse use) {
        Optional<Instant> end = packs.store.lockedUntil(ObjectName.pack(use.id()));
        if (end.isPresent()) {
            lockedBytes += use.wasteBytes();
            lockedUntil = lockedUntil == null || end.get().isAfter(lockedUntil) ? end.get() : lockedUntil;
        }
        return end.isPresent();
    }

    /** A pack that no snapshot needed and a backup has pinned is as a rule that backup's own. */
    private void spare(PackUse use) {
        reclaimableBytes += use.blocks().isEmpty() ? 0 : use.wasteBytes();
        if (use.hasUnkept()) {
            pinnedPacks.add(use.id());
        }
    }

    private void leave(PackUse use, String why) {
        reclaimableBytes += use.wasteBytes();
        stuckPacks += use.hasUnkept() ? 1 : 0;
        progress.notice(ByteString.EMPTY, "%s stays as it is. %s".formatted(ObjectName.pack(use.id()), why));
    }

    /** A pack of tiny chunks is full long before it is large, and merging would only write it again. */
    private boolean isSmall(PackUse use) {
        return use.keptBytes() < packs.packBytes() / SMALL_PACKS_TO_A_FULL_ONE
                && use.keptChunks() < MAX_CHUNKS_AT_ONCE / SMALL_PACKS_TO_A_FULL_ONE;
    }
}
