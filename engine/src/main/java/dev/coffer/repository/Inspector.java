package dev.coffer.repository;

import dev.coffer.index.RecordIndex;
import dev.coffer.progress.Progress;
import dev.coffer.scratch.Scratch;

/** Finds out which chunks can still be read, and marks the blocks that cannot. */
public final class Inspector {
    final Packs packs;
    final RecordIndex records;

    Inspector(Packs packs, RecordIndex records, Scratch scratch, Progress progress) {
        this.records = records;
        this.packs = packs;
    }
}
