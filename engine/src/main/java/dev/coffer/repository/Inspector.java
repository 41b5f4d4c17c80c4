package dev.coffer.repository;

import dev.coffer.index.RecordIndex;

/** Finds out which chunks can still be read, and marks the blocks that cannot. */
public final class Inspector {
    final Packs packs;
    final RecordIndex records;

    Inspector(Packs packs, RecordIndex records) {
        this.records = records;
        this.packs = packs;
    }
}
