package dev.coffer.cold;

import dev.coffer.error.FrozenException;
import dev.coffer.store.Warmth;

/** How many of some packs of data can be read, and how much that is. */
public record ThawState(long frozenPacks, long thawingPacks, long readyPacks, long bytes) {
    public static final ThawState NOTHING = new ThawState(0, 0, 0, 0);

    public boolean isReady() {
        return frozenPacks + thawingPacks == 0;
    }

    public ThawState plus(Warmth warmth, long packBytes) {
        return new ThawState(
                frozenPacks + (warmth == Warmth.FROZEN ? 1 : 0),
                thawingPacks + (warmth == Warmth.THAWING ? 1 : 0),
                readyPacks + (warmth == Warmth.READY ? 1 : 0),
                bytes + packBytes);
    }

    public String describe() {
        return "Packs: %d frozen, %d thawing, %d ready.".formatted(frozenPacks, thawingPacks, readyPacks);
    }

    /** What to do next. */
    public String advice() {
        if (frozenPacks > 0) {
            return FrozenException.REMEDY;
        }
        return thawingPacks > 0 ? "Thawing takes hours. Try again later." : "All can be read now.";
    }
}
