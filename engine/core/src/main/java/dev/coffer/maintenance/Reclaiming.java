package dev.coffer.maintenance;

import com.google.protobuf.ByteString;
import dev.coffer.progress.Progress;
import dev.coffer.repository.Reclaim;
import dev.coffer.repository.Repository;
import java.util.Map;
import java.util.Set;

/** Frees the space of all that no snapshot needs any more. */
public final class Reclaiming {
    private Reclaiming() {}

    /** Counts {@code freedBytes} and {@code reclaimableBytes}, among others. */
    public static Reclaim.Result run(Repository repository, Progress progress) {
        Reclaim.Result result = repository.reclaim(progress, reclaim -> {
            Marking.markAll(repository, reclaim, Set.of(), progress);
            return reclaim.sweep();
        });
        Map<String, Long> counts = progress.counts();
        progress.count(
                "freedBytes",
                Math.max(
                        0,
                        counts.getOrDefault(Reclaim.DELETED_BYTES, 0L)
                                - counts.getOrDefault(Reclaim.WRITTEN_BYTES, 0L)));
        progress.count("reclaimableBytes", result.reclaimableBytes());
        if (result.lockedBytes() > 0) {
            progress.count("lockedBytes", result.lockedBytes());
            progress.notice(
                    ByteString.EMPTY,
                    "Object Lock keeps %d unused bytes, the last of them until %s. A later reclaim frees them."
                            .formatted(result.lockedBytes(), result.lockedUntil()));
        }
        return result;
    }
}
