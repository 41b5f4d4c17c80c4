package dev.coffer.erase;

import dev.coffer.maintenance.Places;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an erase has done, or would do.
 *
 * @param held the matches that a hold keeps
 * @param sameContent the other files that have some of the erased bytes
 */
public record EraseReceipt(Tally erased, Tally held, Tally sameContent) {
    static final EraseReceipt EMPTY = new EraseReceipt(Tally.NONE, Tally.NONE, Tally.NONE);

    /** What {@link Places} has counted, as a value. */
    public record Tally(long snapshots, long paths, List<Places.Place> first) {
        static final Tally NONE = new Tally(0, 0, List.of());

        private static final int MAX_KEPT = 200;

        Tally plus(Places more) {
            return new Tally(
                    snapshots + more.snapshots(),
                    paths + more.paths(),
                    Stream.concat(first.stream(), more.first().stream())
                            .limit(MAX_KEPT)
                            .toList());
        }

        private Tally withoutNames() {
            return new Tally(snapshots, paths, List.of());
        }
    }

    EraseReceipt withoutNames() {
        return new EraseReceipt(erased.withoutNames(), held.withoutNames(), sameContent.withoutNames());
    }
}
