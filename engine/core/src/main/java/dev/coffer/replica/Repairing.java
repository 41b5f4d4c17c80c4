package dev.coffer.replica;

import com.google.protobuf.ByteString;
import dev.coffer.error.CofferException;
import dev.coffer.progress.Progress;
import dev.coffer.repository.Mender;
import dev.coffer.repository.Repository;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One repair: from spares first, and then from the repository's replicas, or a replica from its primary. */
public final class Repairing {
    private Repairing() {}

    /** Another repository with the same keys, which is open while it is lent. */
    public interface Source {
        void lend(Consumer<Repository> borrower);
    }

    /**
     * What stays damaged or lost is among the progress's problems.
     *
     * @param discard whether to give up the packs and records of which nothing can be read, even if no source has them
     */
    public static void run(Repository repository, List<Source> sources, boolean discard, Progress progress) {
        List<Mender.Loss> losses = new ArrayList<>();
        repository.repair(mender -> losses.addAll(mender.mendAll(progress, discard)));
        // Between the two, since a source may be busy for long, and must not hold a reclaim up.
        boolean replaced = !sources.isEmpty() && refill(repository, sources, progress);
        if (!losses.isEmpty()) {
            repository.repair(mender -> mender.settle(losses, progress, discard, replaced));
        } else if (!sources.isEmpty()
                && !replaced
                && !discard
                && progress.problems().count() == 0) {
            progress.problem(
                    ByteString.EMPTY,
                    "Data that snapshots need is lost, and could not be fetched. Verify names what it touches.");
        }
    }

    private static boolean refill(Repository repository, List<Source> sources, Progress progress) {
        Refill refill = new Refill(repository, progress);
        for (Source source : sources) {
            if (refill.isWhole()) {
                return true;
            }
            try {
                source.lend(refill::from);
            } catch (CofferException e) {
                progress.notice(ByteString.EMPTY, "Not all could be fetched. " + e.getMessage());
            }
        }
        return refill.isWhole();
    }
}
