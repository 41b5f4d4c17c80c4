package dev.coffer.repository;

/** Finds out which chunks can still be read, and marks the blocks that cannot. */
public final class Inspector {
    final Packs packs;

    Inspector(Packs packs) {
        this.packs = packs;
    }
}
