package dev.coffer.server.job;

import dev.coffer.cache.Copies;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.InvalidInputException;
import dev.coffer.records.Listing;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.NewHoldJson;
import dev.coffer.server.api.SnapshotJson;
import dev.coffer.server.api.SnapshotPageJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.http.Query;
import dev.coffer.server.peers.Peers;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.snapshot.Snapshots;
import java.time.InstantSource;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/jobs/{job}/snapshots")
class SnapshotController {
    private static final int MAX_REASON_CHARS = 1000;

    private final Peers peers;
    private final Jobs jobs;
    private final JobEditor editor;
    private final Snapshots snapshots;
    private final SnapshotFinder finder;
    private final Copies copies;
    private final ApplicationEventPublisher events;
    private final InstantSource clock;

    SnapshotController(
            Jobs jobs,
            JobEditor editor,
            Snapshots snapshots,
            SnapshotFinder finder,
            Repository repository,
            ApplicationEventPublisher events,
            InstantSource clock,
            Peers peers) {
        this.peers = peers;
        this.events = events;
        this.jobs = jobs;
        this.editor = editor;
        this.snapshots = snapshots;
        this.finder = finder;
        this.copies = repository.copies();
        this.clock = clock;
    }

    @GetMapping
    SnapshotPageJson list(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @Accepts({"trashed", "at", "label", "limit", "cursor"}) Query query) {
        RandomId jobId = jobs.get(caller, Scope.MONITOR, job).id();
        Listing<Stored<Snapshot>> page =
                snapshots.list(jobId, query.flag("trashed"), SnapshotFilter.of(query), query.cursor(), query.limit());
        return new SnapshotPageJson()
                .items(page.items().stream()
                        .map(snapshot -> toJson(snapshot, caller))
                        .toList())
                .next(page.next());
    }

    @GetMapping("/{id}")
    SnapshotJson get(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @PathVariable String id,
            @Accepts({"at", "label"}) Query query) {
        return toJson(finder.toRead(caller, Scope.MONITOR, job, id, SnapshotFilter.of(query)), caller);
    }

    @DeleteMapping("/{id}")
    ResponseEntity<Void> delete(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @PathVariable String id,
            @Accepts("purge") Query query) {
        RandomId snapshot = finder.toChange(caller, job, id).id();
        if (query.flag("purge")) {
            snapshots.purge(snapshot);
        } else {
            snapshots.trash(snapshot, clock.instant());
        }
        events.publishEvent(new JobChanged(job));
        return ResponseEntity.noContent().build();
    }

    @PostMapping("/{id}/undelete")
    SnapshotJson undelete(@AuthenticationPrincipal Caller caller, @PathVariable String job, @PathVariable String id) {
        Stored<Snapshot> snapshot =
                snapshots.undelete(finder.toChange(caller, job, id).id());
        events.publishEvent(new JobChanged(job));
        return toJson(snapshot, caller);
    }

    @PutMapping("/{id}/hold")
    SnapshotJson hold(
            @AuthenticationPrincipal Caller caller,
            @PathVariable String job,
            @PathVariable String id,
            ServerHttpRequest request) {
        RandomId snapshot = finder.toChange(caller, job, id).id();
        String reason = JsonBody.readIfAny(request, NewHoldJson.class)
                .map(NewHoldJson::getReason)
                .orElse(null);
        if (reason != null && reason.codePointCount(0, reason.length()) > MAX_REASON_CHARS) {
            throw new InvalidInputException("The field reason may have " + MAX_REASON_CHARS + " characters.");
        }
        Stored<Snapshot> held = editor.setHold(snapshot, new Snapshot.Hold(caller.name(), clock.instant(), reason));
        events.publishEvent(new JobChanged(job));
        return toJson(held, caller);
    }

    @DeleteMapping("/{id}/hold")
    SnapshotJson release(@AuthenticationPrincipal Caller caller, @PathVariable String job, @PathVariable String id) {
        Stored<Snapshot> snapshot =
                editor.setHold(finder.toChange(caller, job, id).id(), null);
        events.publishEvent(new JobChanged(job));
        return toJson(snapshot, caller);
    }

    private SnapshotJson toJson(Stored<Snapshot> snapshot, Caller caller) {
        return SnapshotView.toJson(snapshot, caller).copies(peers.isFollower() ? null : copies.of(snapshot.id()));
    }
}
