package dev.coffer.server.audit;

import dev.coffer.records.Records;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.AuditEntryJson;
import dev.coffer.server.api.AuditEntryPageJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.Query;
import dev.coffer.server.http.ResponseStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/audit")
class AuditController {
    private final Records records;
    private final AuditLog log;

    AuditController(Repository repository, AuditLog log) {
        this.records = repository.records();
        this.log = log;
    }

    @GetMapping
    AuditEntryPageJson list(
            @AuthenticationPrincipal Caller caller,
            @Accepts({"job", "since", "until", "limit", "cursor"}) Query query) {
        AuditReader entries = read(caller, query);
        int limit = query.limit();
        List<AuditEntryJson> items = new ArrayList<>();
        while (items.size() < limit && entries.hasNext()) {
            items.add(entries.next().toJson());
        }
        return new AuditEntryPageJson().items(items).next(entries.cursor());
    }

    @GetMapping("/export")
    void export(
            @AuthenticationPrincipal Caller caller,
            @Accepts({"job", "since", "until", "format"}) Query query,
            ServerHttpResponse response) {
        AuditReader entries = read(caller, query);
        AuditExport format = query.oneOf("format", AuditExport.values()).orElse(AuditExport.JSON);
        format.describe(response.getHeaders());
        ResponseStream.send(response, bytes -> {}, out -> format.write(entries, out));
    }

    private AuditReader read(Caller caller, Query query) {
        caller.requireEverywhere(Scope.ADMIN);
        Optional<String> job = query.text("job");
        Instant since = query.time("since").orElse(Instant.MIN);
        Instant until = query.time("until").orElse(Instant.MAX);
        log.save();
        return new AuditReader(
                records,
                entry -> (job.isEmpty() || job.get().equals(entry.job()))
                        && !entry.time().isBefore(since)
                        && entry.time().isBefore(until),
                query.cursor());
    }
}
