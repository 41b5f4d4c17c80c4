package dev.coffer.server.download;

import dev.coffer.error.DamagedException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Repository;
import dev.coffer.restore.Thawing;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.Admission;
import dev.coffer.server.http.Query;
import dev.coffer.server.http.Remark;
import dev.coffer.server.http.ResponseStream;
import dev.coffer.server.job.SnapshotFilter;
import dev.coffer.server.job.SnapshotFinder;
import dev.coffer.server.monitoring.TransferMetrics;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Located;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Tree;
import java.util.Iterator;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.http.HttpMethod;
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
            @Accepts({"path", "format", "at", "label", "salvage"}) Query query,
            ServerWebExchange exchange) {
        Stored<Snapshot> snapshot = finder.toRead(caller, Scope.READ, job, id, SnapshotFilter.of(query));
        Selection selection = new Selection(
                query.allSpelled("path").stream().map(EntryPath::parse).toList());
        Optional<Archive> archive = query.oneOf("format", Archive.values());
        boolean salvage = query.flag("salvage");
        if (salvage && archive.isEmpty()) {
            throw new InvalidInputException(
                    "salvage needs format=tar or format=zip, which have room for a list of what is lost.");
        }
        exchange.getResponse().getHeaders().set("Coffer-Snapshot", snapshot.id().toString());
        Remark.add(exchange, job, "Snapshot " + snapshot.id());
        admission.enter();
        try (ChunkReader reader = repository.newReader()) {
            Tree tree = new Tree(reader, snapshot.value().root());
            if (archive.isPresent()) {
                Thawing.requireReady(repository, reader, tree, selection);
            }
            Optional<ResponseStream.Producer> body = archive.isPresent()
                    ? Optional.of(archive.get()
                            .prepare(
                                    reader,
                                    snapshot.value(),
                                    selection,
                                    salvage,
                                    repository.scratch(),
                                    exchange.getResponse().getHeaders()))
                    : FileDownload.of(onlyFile(tree, selection), snapshot.value().stream())
                            .prepare(repository, reader, exchange);
            if (body.isPresent() && !exchange.getRequest().getMethod().equals(HttpMethod.HEAD)) {
                ResponseStream.send(exchange.getResponse(), metrics::sent, body.get());
            }
        } catch (DamagedException e) {
            throw salvage
                    ? e
                    : new DamagedException(e.getMessage() + " For what is left, add format=tar&salvage=true.", e);
        } finally {
            admission.leave();
        }
    }

    private static Located onlyFile(Tree tree, Selection selection) {
        if (selection.equals(Selection.ALL) && tree.totals(selection).files() == 1) {
            Iterator<Located> entries = tree.walk(selection);
            return Stream.generate(entries::next)
                    .filter(located -> !(located.entry().body() instanceof Body.Directory))
                    .findFirst()
                    .orElseThrow();
        }
        if (selection.equals(Selection.ALL) || selection.paths().size() > 1) {
            throw new InvalidInputException(
                    "This is not one file. Name one with path=, or add format=tar or format=zip.");
        }
        return tree.get(selection.paths().getFirst());
    }
}
