package dev.coffer.server.job;

import dev.coffer.server.api.SchedulePreviewJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.Accepts;
import dev.coffer.server.http.Query;
import java.time.InstantSource;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class SchedulePreviewController {
    private final InstantSource clock;

    SchedulePreviewController(InstantSource clock) {
        this.clock = clock;
    }

    @GetMapping("/api/v1/schedule-preview")
    SchedulePreviewJson preview(
            @AuthenticationPrincipal Caller caller, @Accepts({"schedule", "timeZone", "limit"}) Query query) {
        caller.require(Scope.MONITOR);
        Cron cron = Cron.parse(
                "schedule",
                query.text("schedule").orElse(""),
                JobSettings.zone(query.text("timeZone").orElse("UTC")));
        return new SchedulePreviewJson()
                .runs(cron.after(clock.instant()).limit(query.limit()).toList());
    }
}
