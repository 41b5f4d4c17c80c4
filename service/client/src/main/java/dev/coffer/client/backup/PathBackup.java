package dev.coffer.client.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.client.api.Refused;
import dev.coffer.client.api.Retries;
import dev.coffer.client.command.Session;
import dev.coffer.crypto.Sha256;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.files.AllowedPaths;
import dev.coffer.progress.Progress;
import dev.coffer.scan.DirectoryScan;
import dev.coffer.scan.ScanOptions;
import dev.coffer.scan.ScanTarget;
import dev.coffer.scratch.Scratch;
import dev.coffer.snapshot.Labels;
import dev.coffer.tree.TreeWriter;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.ArrayUtils;
import tools.jackson.databind.JsonNode;

/**
 * Backs folders and files up. A scan trusts the local cache. If the job turns out to lack data that the cache named, the
 * next scan reads the files that held it.
 */
final class PathBackup {
    private static final int MAX_TRANSFERS = 1000;

    /** A transfer that has lasted this long has got somewhere, so its end begins a new outage. */
    private static final Duration LONG_TRANSFER = Duration.ofMinutes(10);

    private static final int MAX_LOST_CHUNKS = 200_000;

    private final Session session;
    private final String job;
    private final Roots roots;
    private final ScanOptions options;
    private final Labels labels;
    private final Scratch scratch;
    private final Progress cancelling;
    private volatile Progress scan;

    PathBackup(Session session, String job, Roots roots, ScanOptions options, Labels labels) {
        this.session = session;
        this.job = job;
        this.roots = roots;
        this.options = options;
        this.labels = labels;
        this.scratch = session.scratch();
        this.cancelling = session.cancelledBySignal();
        this.scan = cancelling.aside();
    }

    /** Gives the snapshot. */
    JsonNode run() {
        Retries.Outage outage = null;
        for (int count = 1; ; count++) {
            long start = System.nanoTime();
            try (Transfer transfer = new Transfer(session.server(), job)) {
                try {
                    return transfer.commit(send(transfer), labels, hostName() + ":" + roots.top(), scan);
                } catch (RuntimeException e) {
                    if (count == MAX_TRANSFERS || !(e instanceof Refused refused && refused.is("not-found"))) {
                        transfer.giveUp(e);
                        throw e;
                    }
                    outage = outage == null || System.nanoTime() - start > LONG_TRANSFER.toNanos()
                            ? session.server().retries().new Outage()
                            : outage;
                    // A failure of the store has ended the transfer, and then the request was repeated.
                    outage.endure(ArrayUtils.get(e.getSuppressed(), 0) instanceof Refused cause ? cause : e);
                    session.screen()
                            .notice("The server no longer has this backup open. Going on from what it has stored.");
                }
            }
        }
    }

    /** Of the latest scan. */
    Progress progress() {
        return scan;
    }

    long bytesDone() {
        Map<String, Long> counts = scan.counts();
        return Math.max(counts.getOrDefault("bytes", 0L), counts.getOrDefault("bytesRead", 0L));
    }

    private TreeWriter.Top send(Transfer transfer) {
        Set<ChunkId> lost = new HashSet<>();
        return scanAndSend(transfer, options.readAll(), lost)
                .or(() -> lost.size() < MAX_LOST_CHUNKS
                        ? scanAndSend(transfer, options.readAll(), lost)
                        : Optional.empty())
                .or(() -> scanAndSend(transfer, true, lost))
                .orElseThrow(() -> new IncompleteInputException(
                        "The server lost data that it was just sent. Run a verify there."));
    }

    /** Empty if the server could not take the whole tree. The data that it lacks is added to {@code lost}. */
    private Optional<TreeWriter.Top> scanAndSend(Transfer transfer, boolean readAll, Set<ChunkId> lost) {
        scan = cancelling.aside();
        String cacheName = HexFormat.of()
                .formatHex(Sha256.of((transfer.cacheKey() + roots.paths()).getBytes(UTF_8)), 0, RandomId.BYTES);
        try (LocalCache cache = new LocalCache(
                        session.cacheFolder().resolve(cacheName), transfer.cacheKey(), session.screen()::notice);
                Sender sender = new Sender(transfer, cache, scratch, lost)) {
            TreeWriter.Top top = DirectoryScan.run(
                    new ScanTarget(sender, cache, cache, scratch),
                    new AllowedPaths(List.of(roots.top()), List.of(session.cacheFolder()), "the backup's paths"),
                    roots.top().toString(),
                    options.with(readAll, transfer.erased()),
                    scan);
            sender.finishData();
            return top.directory().page() == null
                            || sendPages(transfer, sender, top.directory().page(), lost)
                    ? Optional.of(top)
                    : Optional.empty();
        }
    }

    private boolean sendPages(Transfer transfer, Sender sender, ChunkId top, Set<ChunkId> lost) {
        try {
            new PageSender(
                            transfer,
                            name -> {
                                cancelling.throwIfCancelled();
                                return sender.page(name);
                            },
                            name -> {
                                if (lost.size() < MAX_LOST_CHUNKS) {
                                    lost.add(name);
                                }
                            })
                    .send(top);
            return transfer.findMissing(ChunkKind.PAGE, Set.of(top)).isEmpty();
        } catch (DamagedException cacheFailed) {
            return false;
        }
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "client";
        }
    }
}
