package dev.coffer.restore;

import dev.coffer.tree.Located;
import dev.coffer.tree.Piece;

/** One thing that a restore to a folder has decided to do. */
sealed interface RestoreStep {
    /** What has the name that an entry is to get. */
    enum Occupant {
        NONE,
        FOLDER,
        OTHER
    }

    /** The steps up to the matching {@link Leave} are inside this folder. */
    record Enter(Located folder, Occupant occupant, boolean setMetadata) implements RestoreStep {}

    record Leave() implements RestoreStep {}

    /** Anything but a folder. A file's parts follow, unless an earlier entry of its hard-link group has the content. */
    record Put(Located located, Occupant occupant, boolean laterLink) implements RestoreStep {}

    /** The first entry of a hard-link group is there already, and the others can be linked to it. */
    record Keep(Located located) implements RestoreStep {}

    record Part(Piece piece) implements RestoreStep {}

    /** Stands for a part that cannot be read. */
    record Lost(String reason) implements RestoreStep {}
}
