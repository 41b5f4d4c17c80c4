package dev.coffer.repository;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.FrozenException;
import dev.coffer.index.BlockAddress;
import dev.coffer.progress.Progress;
import dev.coffer.store.ColdUse;
import dev.coffer.store.Warmth;
import java.util.HashSet;
import java.util.Set;

/**
 * What cold storage keeps one reclaim from doing. Copying out of a cold pack costs more than it saves, so an ordinary
 * reclaim deletes only whole ones. An erase must rewrite them, and has them thawed for that.
 */
final class ColdRules {
    private final Packs packs;
    private final Progress progress;
    private final ColdPacks toThaw;
    private final Set<RandomId> left = new HashSet<>();
    private boolean erases;

    ColdRules(Packs packs, Progress progress) {
        this.packs = packs;
        this.progress = progress;
        this.toThaw = new ColdPacks(packs);
    }

    void beginErase() {
        erases = true;
    }

    boolean freezesNewData() {
        return packs.store.coldUse() == ColdUse.ALL_DATA;
    }

    boolean isFrozen(BlockAddress block) {
        return toThaw.warmth(block) != Warmth.READY;
    }

    boolean allowsCopying(KeptBlock block) {
        boolean frozen = isFrozen(block.address());
        if (frozen && erases) {
            toThaw.need(block.address());
        }
        return !frozen;
    }

    /** Whether a sweep may deal with the pack as with any other. */
    boolean allowsSweeping(PackUse use) {
        if (use.blocks().isEmpty() || use.pack().kind() != ChunkKind.DATA) {
            return true;
        }
        boolean wanted = erases && use.hasUnkept();
        if ((wanted || !freezesNewData())
                && use.blocks().stream().map(KeptBlock::address).noneMatch(this::isFrozen)) {
            return true;
        }
        if (wanted) {
            use.blocks().forEach(block -> toThaw.need(block.address()));
        }
        if (use.hasUnkept() && left.add(use.id())) {
            progress.count("frozenPacks", 1);
        }
        return false;
    }

    /** Ends an erase that has met frozen data, with the thaw under way. */
    void finish() {
        if (toThaw.count() > 0) {
            throw new FrozenException(
                    "Erased bytes remain in cold storage, where %d packs must be thawed before they can be rewritten. That has been asked for, and takes hours. The erase can go on then. %s"
                            .formatted(
                                    toThaw.count(), toThaw.state(true, progress).describe()));
        }
        if (!left.isEmpty()) {
            progress.notice(
                    ByteString.EMPTY,
                    "Packs in cold storage that hold unused data, and stay until all of it is: %d."
                            .formatted(left.size()));
        }
    }
}
