package dev.coffer.server.status;

import static java.time.temporal.ChronoUnit.SECONDS;

import dev.coffer.retention.Sizes;
import dev.coffer.snapshot.Snapshot;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Notices that a job's newest snapshots are much smaller than those before them. */
final class Shrinkage {
    /** After so many small snapshots in a row, theirs is the job's usual size. */
    private static final int MAX_FLAGGED = 7;

    static final int SNAPSHOTS_NEEDED = MAX_FLAGGED + Sizes.COMPARED_WITH;

    private Shrinkage() {}

    /** Compares with the snapshots before the fall, so that small ones do not vouch for each other. */
    static Optional<Finding> in(List<Snapshot> newestFirst, int percent) {
        long largest = 0;
        for (int small = 1; small <= MAX_FLAGGED && small < newestFirst.size(); small++) {
            Snapshot first = newestFirst.get(small - 1);
            largest = Math.max(largest, first.size());
            long usual = Sizes.usual(newestFirst.stream().skip(small).mapToLong(Snapshot::size));
            if (Sizes.fell(usual, largest, percent)
                    && !Sizes.fell(usual, newestFirst.get(small).size(), percent)) {
                return Optional.of(Finding.error(
                        Finding.SHRUNK,
                        String.format(
                                Locale.ROOT,
                                "The latest snapshot has %,d bytes, where %,d were usual before %s. Check that the source is whole.",
                                newestFirst.getFirst().size(),
                                usual,
                                first.time().truncatedTo(SECONDS)),
                        first.time()));
            }
        }
        return Optional.empty();
    }
}
