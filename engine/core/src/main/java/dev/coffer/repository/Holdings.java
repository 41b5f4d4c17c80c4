package dev.coffer.repository;

import dev.coffer.chunk.Anchor;
import dev.coffer.chunk.ChunkId;
import dev.coffer.encoding.RandomId;
import dev.coffer.index.BlockAddress;
import dev.coffer.index.IndexedChunk;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tells one backup which stored chunks it may rely on: those in a pack that is really there, in a block not known to be
 * damaged, with bases of which the same is true. It pins each pack that it vouches for. For one thread at a time.
 */
final class Holdings {
    private static final int MAX_REMEMBERED_BLOCKS = 1024;

    /** A plain chunk that a delta can be built on. */
    record Base(ChunkId id, int length, BlockAddress block) {}

    private final Packs packs;
    private final Map<RandomId, Boolean> packIsThere = new HashMap<>();
    private final Map<BlockAddress, Boolean> deltaHasItsBases = new HashMap<>();
    private long findingsSeen;

    private final Hold hold;
    private final Presence presence;

    Holdings(Packs packs, Hold hold) {
        this.hold = hold;
        this.packs = packs;
        this.presence = new Presence(packs);
    }

    boolean canRelyOn(ChunkId id) {
        return packs.mates.find(id, this::isReliable, this::reliableCopy).isPresent();
    }

    boolean canRelyOn(IndexedChunk chunk) {
        return reliableCopy(chunk).isPresent();
    }

    boolean hasPlain(IndexedChunk chunk) {
        return soundPlainCopy(chunk).isPresent();
    }

    /**
     * The earlier versions of a chunk, or none if it should be stored plain. Deltas grow as their base ages. Once they
     * have cost as much as a plain copy, a fresh one is the cheaper way to go on.
     */
    List<Base> basesFor(List<Anchor> anchors) {
        List<Base> bases = new ArrayList<>();
        for (ChunkId id : anchors.stream()
                .flatMap(anchor -> packs.index.anchored(anchor).stream())
                .distinct()
                .toList()) {
            IndexedChunk chunk = packs.index.chunk(id);
            Optional<IndexedChunk.Copy> copy = soundPlainCopy(chunk);
            if (copy.isEmpty() || chunk.deltaCost() >= copy.get().cost()) {
                return List.of();
            }
            bases.add(new Base(id, chunk.length(), copy.get().block()));
        }
        return bases;
    }

    /** Asks the store again for every pack that was relied on, and for the backup's own. False if one is gone. */
    boolean confirmPacks(Collection<RandomId> written) {
        written.forEach(pack -> packIsThere.putIfAbsent(pack, true));
        Set<RandomId> gone = presence.findGone(packsReliedOn());
        gone.forEach(pack -> packIsThere.put(pack, false));
        deltaHasItsBases.clear();
        return gone.isEmpty();
    }

    List<RandomId> packsReliedOn() {
        return packIsThere.keySet().stream().filter(packIsThere::get).toList();
    }

    private Optional<IndexedChunk.Copy> reliableCopy(IndexedChunk chunk) {
        return chunk.copies().stream().filter(this::isReliable).findFirst();
    }

    private boolean isReliable(IndexedChunk.Copy copy) {
        return isSound(copy.block()) && (!copy.delta() || hasItsBases(copy.block()));
    }

    private boolean hasItsBases(BlockAddress delta) {
        long findings = packs.damaged.findings();
        if (findings != findingsSeen || deltaHasItsBases.size() >= MAX_REMEMBERED_BLOCKS) {
            findingsSeen = findings;
            deltaHasItsBases.clear();
        }
        return deltaHasItsBases.computeIfAbsent(
                delta,
                address -> packs.index
                        .block(address)
                        .filter(block -> block.bases().stream()
                                .allMatch(base ->
                                        soundPlainCopy(packs.index.chunk(base)).isPresent()))
                        .isPresent());
    }

    private Optional<IndexedChunk.Copy> soundPlainCopy(IndexedChunk chunk) {
        return chunk.copies().stream()
                .filter(copy -> !copy.delta() && isSound(copy.block()))
                .findFirst();
    }

    /** The store is asked, so that a pack lost behind the server's back never spoils a new snapshot. */
    private boolean isSound(BlockAddress block) {
        return !packs.damaged.contains(block)
                && packIsThere.computeIfAbsent(block.pack(), pack -> hold.add(pack) && presence.wasThere(pack));
    }
}
