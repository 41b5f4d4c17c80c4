package dev.coffer.server.download;

import static java.util.Objects.requireNonNull;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.NotFoundException;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Repository;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.Admission;
import dev.coffer.server.http.Query;
import dev.coffer.server.job.SnapshotFinder;
import dev.coffer.server.monitoring.TransferMetrics;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Body;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Tree;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;

@RestController
class DownloadController {
    private final Repository repository;
    private final SnapshotFinder finder;
    private final TransferMetrics metrics;
    private final Admission admission = new Admission("downloads");

    DownloadController(Repository repository, SnapshotFinder finder, TransferMetrics metrics) {
        this.repository = repository;
        this.finder = finder;
        this.metrics = metrics;
    }

    @GetMapping("/api/v1/jobs/{job}/snapshots/{id}/content")
    void download(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @PathVariable String id,
            @Accepts("path") Query query,
            ServerWebExchange exchange) {
        Stored<Snapshot> snapshot = finder.toRead(caller, Scope.READ, job, id);
        Snapshot.StreamInfo stream = requireNonNull(snapshot.value().stream());
        EntryPath path = query.spelled("path").map(EntryPath::parse).orElse(EntryPath.ROOT.child(stream.name()));
        exchange.getResponse().getHeaders().set("Coffer-Snapshot", snapshot.id().toString());
        admission.enter();
        try (ChunkReader reader = repository.newReader()) {
            Entry entry = new Tree(reader, snapshot.value().root()).find(path).orElse(null);
            if (entry == null || !(entry.body() instanceof Body.RegularFile file)) {
                throw new NotFoundException("The snapshot has no file " + Spelling.quote(path.bytes()) + ".");
            }
            new FileDownload(entry.name(), file.content(), stream.sha256()).send(reader, exchange, metrics);
        } finally {
            admission.leave();
        }
    }
}
