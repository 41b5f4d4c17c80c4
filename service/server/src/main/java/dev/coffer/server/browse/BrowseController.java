package dev.coffer.server.browse;

import com.google.protobuf.ByteString;
import dev.coffer.browse.Histories;
import dev.coffer.browse.History;
import dev.coffer.browse.SnapshotBrowser;
import dev.coffer.encoding.RandomId;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.records.Listing;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.ChangePageJson;
import dev.coffer.server.api.EntryPageJson;
import dev.coffer.server.api.VersionPageJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.Admission;
import dev.coffer.server.http.Query;
import dev.coffer.server.job.Jobs;
import dev.coffer.server.job.SnapshotFilter;
import dev.coffer.server.job.SnapshotFinder;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.tree.Change;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Glob;
import dev.coffer.tree.Located;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
class BrowseController {
    private final Repository repository;
    private final Jobs jobs;
    private final Snapshots snapshots;
    private final SnapshotFinder finder;
    private final Admission admission = new Admission("listings");

    BrowseController(Repository repository, Jobs jobs, Snapshots snapshots, SnapshotFinder finder) {
        this.repository = repository;
        this.jobs = jobs;
        this.snapshots = snapshots;
        this.finder = finder;
    }

    @GetMapping("/jobs/{job}/snapshots/{id}/entries")
    EntryPageJson entries(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @PathVariable String id,
            @Accepts({"path", "prefix", "at", "label", "limit", "cursor"}) Query query) {
        Stored<Snapshot> snapshot = finder.toRead(caller, Scope.READ, job, id, SnapshotFilter.of(query));
        Listing<Located> page = read(reader -> new SnapshotBrowser(reader, snapshot.value())
                .list(pathOf(query), query.spelled("prefix").orElse(ByteString.EMPTY), query.cursor(), query.limit()));
        return new EntryPageJson()
                .snapshot(snapshot.id().toString())
                .items(page.items().stream().map(EntryView::toJson).toList())
                .next(page.next());
    }

    @GetMapping("/jobs/{job}/snapshots/{id}/diff")
    ChangePageJson diff(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @PathVariable String id,
            @Accepts({"from", "path", "at", "label", "limit", "cursor"}) Query query) {
        Stored<Snapshot> snapshot = finder.toRead(caller, Scope.READ, job, id, SnapshotFilter.of(query));
        Optional<Stored<Snapshot>> from = query.text("from")
                .map(other -> finder.toRead(caller, Scope.READ, job, other, SnapshotFilter.NONE))
                .or(() -> snapshots.before(snapshot.value().job().id(), snapshot.id()));
        Listing<Change> page = read(reader -> new SnapshotBrowser(reader, snapshot.value())
                .changesSince(from.map(Stored::value).orElse(null), pathOf(query), query.cursor(), query.limit()));
        return new ChangePageJson()
                .snapshot(snapshot.id().toString())
                .from(from.map(other -> other.id().toString()).orElse(null))
                .items(page.items().stream().map(EntryView::toJson).toList())
                .next(page.next());
    }

    @GetMapping("/jobs/{job}/search")
    VersionPageJson search(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @Accepts({"name", "limit", "cursor"}) Query query) {
        RandomId jobId = jobs.get(caller, Scope.READ, job).id();
        List<Glob> patterns = patternsOf(query);
        return EntryView.toJson(
                read(reader -> new History(reader, snapshots, jobId).search(patterns, query.cursor(), query.limit())));
    }

    @GetMapping("/search")
    VersionPageJson searchAll(
            @AuthenticationPrincipal Caller caller, @Accepts({"name", "limit", "cursor"}) Query query) {
        caller.require(Scope.READ);
        List<Glob> patterns = patternsOf(query);
        List<Snapshot.JobRef> readable = jobs.names().stream()
                .filter(name -> caller.may(Scope.READ, name))
                .map(jobs::refOf)
                .toList();
        return EntryView.toJson(read(
                reader -> new Histories(reader, snapshots, readable).search(patterns, query.cursor(), query.limit())));
    }

    @GetMapping("/jobs/{job}/versions")
    VersionPageJson versions(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @Accepts({"path", "limit", "cursor"}) Query query) {
        RandomId jobId = jobs.get(caller, Scope.READ, job).id();
        if (pathOf(query).equals(EntryPath.ROOT)) {
            throw new InvalidInputException("Name a file with path=.");
        }
        return EntryView.toJson(read(reader ->
                new History(reader, snapshots, jobId).versions(pathOf(query), query.cursor(), query.limit())));
    }

    private <T> Listing<T> read(Function<ChunkReader, Listing<T>> question) {
        admission.enter();
        try (ChunkReader reader = repository.newReader()) {
            return question.apply(reader);
        } finally {
            admission.leave();
        }
    }

    private static List<Glob> patternsOf(Query query) {
        String name = Spelling.of(query.spelled("name")
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> new InvalidInputException("Say what to look for, with name=.")));
        // A name that looks like a pattern may be just a name.
        return Stream.of(name, "*" + name.replaceAll("[*?\\[\\\\]", "\\\\$0") + "*")
                .map(Glob::ofAnyCase)
                .toList();
    }

    private static EntryPath pathOf(Query query) {
        return query.spelled("path").map(EntryPath::parse).orElse(EntryPath.ROOT);
    }
}
