package dev.coffer.repository;

import dev.coffer.records.Coordinator;
import dev.coffer.records.RecordCache;

/** Puts the original bytes of damaged objects back. */
public final class Mender {
    final Packs packs;
    final RecordCache records;
    final Coordinator coordinator;

    Mender(Packs packs, RecordCache records, Coordinator coordinator) {
        this.packs = packs;
        this.records = records;
        this.coordinator = coordinator;
    }
}
