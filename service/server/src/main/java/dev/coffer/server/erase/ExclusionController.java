package dev.coffer.server.erase;

import dev.coffer.backup.Exclusions;
import dev.coffer.encoding.RandomId;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.NotFoundException;
import dev.coffer.records.Listing;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.ExclusionJson;
import dev.coffer.server.api.ExclusionPageJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.Query;
import dev.coffer.snapshot.Snapshot;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/exclusions")
class ExclusionController {
    private final Exclusions exclusions;

    ExclusionController(Repository repository) {
        this.exclusions = new Exclusions(repository.records());
    }

    @GetMapping
    ExclusionPageJson list(@AuthenticationPrincipal Caller caller, @Accepts({"limit", "cursor"}) Query query) {
        caller.requireEverywhere(Scope.ADMIN);
        Listing<Stored<Exclusions.Exclusion>> page = exclusions.list(query.cursor(), query.limit());
        return new ExclusionPageJson()
                .items(page.items().stream().map(ExclusionController::toJson).toList())
                .next(page.next());
    }

    @DeleteMapping("/{id}")
    ResponseEntity<Void> delete(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        caller.requireEverywhere(Scope.ADMIN);
        exclusions.delete(RandomId.parse(id)
                .orElseThrow(() -> new NotFoundException("There is no exclusion " + Spelling.quote(id) + ".")));
        return ResponseEntity.noContent().build();
    }

    private static ExclusionJson toJson(Stored<Exclusions.Exclusion> stored) {
        Snapshot.JobRef job = stored.value().job();
        return new ExclusionJson()
                .id(stored.id().toString())
                .job(job == null ? null : job.name())
                .paths(stored.value().paths())
                .createdAt(stored.value().createdAt());
    }
}
