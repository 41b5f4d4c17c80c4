package dev.coffer.browse;

import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Located;

/** An entry, and the newest snapshot that has it so. */
public record Found(Stored<Snapshot> snapshot, Located located) {}
