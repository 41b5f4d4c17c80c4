package dev.coffer.browse;

import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Located;

/** An entry, and the newest snapshot that has it so, which may be its job's latest. */
public record Found(Stored<Snapshot> snapshot, boolean latest, Located located) {}
