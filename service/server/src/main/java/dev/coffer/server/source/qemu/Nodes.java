package dev.coffer.server.source.qemu;

import dev.coffer.server.task.WorkFailure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.JsonNode;

/**
 * What a backup adds to QEMU. The names are fixed, so that the next backup finds what a crash has left.
 *
 * <pre>
 * device --> FILTER --> the disk
 *              ^  '---> OLD (ours)
 *            FROZEN ==JOB==> COPY (ours)
 *              ^
 *            SECTOR ==JOB==> NOWHERE, afterwards
 * </pre>
 *
 * A backup job on the disk itself would be shorter, but it fails the guest's writes when its target fails, and makes
 * them wait for the store. This filter gives the copy up instead.
 */
final class Nodes {
    static final String FILTER = "coffer-filter";
    static final String OLD = "coffer-old";
    static final String COPY = "coffer-copy";
    private static final String FROZEN = "coffer-frozen";
    private static final String SECTOR = "coffer-sector";
    private static final String NOWHERE = "coffer-nowhere";
    private static final int SECTOR_BYTES = 512;
    private static final String JOB = "coffer-job";

    /** Well below the 30 seconds after which a Linux guest gives a request up. */
    private static final int MAX_GUEST_WAIT_SECONDS = 10;

    private static final Duration POLL = Duration.ofMillis(50);

    private Nodes() {}

    /** Fixes the moment, and starts to copy. {@link #OLD} and {@link #COPY} must be there. */
    static void start(Monitor monitor, Disk disk) {
        monitor.call(
                "blockdev-add",
                Map.of(
                        "driver",
                        "copy-before-write",
                        "node-name",
                        FILTER,
                        "file",
                        disk.node(),
                        "target",
                        OLD,
                        "discard",
                        "unmap",
                        "on-cbw-error",
                        "break-snapshot",
                        "cbw-timeout",
                        MAX_GUEST_WAIT_SECONDS));
        disk.attach(monitor, FILTER);
        monitor.call("blockdev-add", Map.of("driver", "snapshot-access", "node-name", FROZEN, "file", FILTER));
        startJob(monitor, FROZEN, COPY);
    }

    /**
     * Waits for the copy, and returns its error if it has one. When the filter gives up, it fails only the reads that
     * begin later, so the last one may have met new data. One more read is the only way to ask.
     */
    static Optional<String> awaitCopy(Monitor monitor, Runnable betweenPolls) {
        return awaitJob(monitor, betweenPolls).or(() -> {
            monitor.call("job-dismiss", Map.of("id", JOB));
            monitor.call(
                    "blockdev-add", Map.of("driver", "raw", "node-name", SECTOR, "file", FROZEN, "size", SECTOR_BYTES));
            monitor.call("blockdev-add", Map.of("driver", "null-co", "node-name", NOWHERE, "size", SECTOR_BYTES));
            startJob(monitor, SECTOR, NOWHERE);
            return awaitJob(monitor, betweenPolls);
        });
    }

    private static void startJob(Monitor monitor, String source, String target) {
        // One worker writes in order.
        monitor.call(
                "blockdev-backup",
                Map.of(
                        "job-id",
                        JOB,
                        "device",
                        source,
                        "target",
                        target,
                        "sync",
                        "full",
                        "auto-dismiss",
                        false,
                        "x-perf",
                        Map.of("max-workers", 1)));
    }

    /** Returns the job's error, if it has one. {@code betweenPolls} may throw to stop waiting. */
    private static Optional<String> awaitJob(Monitor monitor, Runnable betweenPolls) {
        while (true) {
            JsonNode job =
                    job(monitor).orElseThrow(() -> new WorkFailure("Something else has removed QEMU's backup job."));
            if (hasEnded(job)) {
                return job.path("error").stringValueOpt();
            }
            betweenPolls.run();
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    /** Removes whichever of them are there. Our ends of the NBD connections must be closed. */
    static void remove(Monitor monitor) {
        job(monitor).ifPresent(job -> removeJob(monitor, job));
        List<String> present = nodes(monitor).stream()
                .map(node -> node.path("node-name").asString(""))
                .toList();
        List.of(NOWHERE, SECTOR, FROZEN).stream().filter(present::contains).forEach(node -> delete(monitor, node));
        Disk.all(monitor).stream()
                .filter(disk -> disk.node().equals(FILTER))
                .forEach(disk -> disk.attach(monitor, underFilter(monitor)));
        List.of(FILTER, OLD, COPY).stream().filter(present::contains).forEach(node -> delete(monitor, node));
    }

    static String underFilter(Monitor monitor) {
        return nodes(monitor).stream()
                .filter(node -> node.path("node-name").asString("").equals(FILTER))
                .flatMap(node -> node.at("/parent/node-name").stringValueOpt().stream())
                .findFirst()
                .orElseThrow(() -> new WorkFailure("QEMU does not say which disk lies under " + FILTER + "."));
    }

    private static void removeJob(Monitor monitor, JsonNode job) {
        try {
            if (!hasEnded(job)) {
                monitor.call("job-cancel", Map.of("id", JOB));
            }
        } catch (WorkFailure e) {
            // It may have ended by itself just now.
            if (job(monitor).filter(Nodes::hasEnded).isEmpty()) {
                throw e;
            }
        }
        // Closing the monitor ends the wait.
        try (Deadline deadline = new Deadline(monitor::close)) {
            var unused = awaitJob(monitor, () -> {});
        }
        monitor.call("job-dismiss", Map.of("id", JOB));
    }

    private static void delete(Monitor monitor, String node) {
        monitor.call("blockdev-del", Map.of("node-name", node));
    }

    /** Of the stable commands, only this one names a node's child. */
    private static List<JsonNode> nodes(Monitor monitor) {
        return monitor.call("query-blockstats", Map.of("query-nodes", true))
                .valueStream()
                .toList();
    }

    private static Optional<JsonNode> job(Monitor monitor) {
        return monitor.query("query-jobs").stream()
                .filter(job -> job.path("id").asString("").equals(JOB))
                .findFirst();
    }

    private static boolean hasEnded(JsonNode job) {
        return job.path("status").asString("").equals("concluded");
    }
}
