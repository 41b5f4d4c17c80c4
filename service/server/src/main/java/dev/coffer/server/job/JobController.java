package dev.coffer.server.job;

import dev.coffer.error.InvalidInputException;
import dev.coffer.records.Listing;
import dev.coffer.records.Stored;
import dev.coffer.server.api.JobJson;
import dev.coffer.server.api.JobPageJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.http.Query;
import dev.coffer.server.setup.ServerFolders;
import dev.coffer.snapshot.Snapshots;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/jobs")
class JobController {
    private final Jobs jobs;
    private final Snapshots snapshots;
    private final ServerFolders folders;

    JobController(Jobs jobs, Snapshots snapshots, ServerFolders folders) {
        this.folders = folders;
        this.jobs = jobs;
        this.snapshots = snapshots;
    }

    @GetMapping
    JobPageJson list(@AuthenticationPrincipal Caller caller, @Accepts({"limit", "cursor"}) Query query) {
        Listing<Stored<Job>> page = jobs.list(caller, query.cursor(), query.limit());
        return new JobPageJson()
                .items(page.items().stream().map(job -> toJson(job, caller)).toList())
                .next(page.next());
    }

    @GetMapping("/{job}")
    JobJson get(@AuthenticationPrincipal Caller caller, @PathVariable String job) {
        return toJson(jobs.get(caller, Scope.MONITOR, job), caller);
    }

    @PutMapping("/{job}")
    ResponseEntity<JobJson> put(
            @AuthenticationPrincipal Caller caller, @PathVariable String job, ServerHttpRequest request) {
        Optional<Stored<Job>> existing = jobs.find(caller, Scope.ADMIN, job);
        if (request.getHeaders().containsHeader(HttpHeaders.EXPECT)
                && request.getHeaders().getContentType() == null) {
            throw new InvalidInputException(
                    "This address takes the job's settings as JSON. To upload a file, add /snapshots to it.");
        }
        JobJson json = JsonBody.read(request, JobJson.class);
        if (json.getName() != null && !json.getName().equals(job)) {
            throw new InvalidInputException(
                    "The field name differs from the job in the address. A job cannot be renamed.");
        }
        if (json.getSource() != null
                && !json.getSource()
                        .equals(existing.map(old -> old.value().settings().source())
                                .orElse(null))) {
            // Else an admin of one job could read the folders of all.
            caller.requireEverywhere(Scope.ADMIN);
        }
        return ResponseEntity.status(existing.isPresent() ? HttpStatus.OK : HttpStatus.CREATED)
                .body(toJson(jobs.put(job, JobSettings.fromJson(json, folders.sources())), caller));
    }

    private JobJson toJson(Stored<Job> job, Caller caller) {
        return job.value()
                .settings()
                .toJson()
                .id(job.id().toString())
                .name(job.value().name())
                .createdAt(job.value().createdAt())
                .latest(snapshots
                        .latest(job.id())
                        .map(snapshot -> SnapshotView.toJson(snapshot, caller))
                        .orElse(null));
    }
}
