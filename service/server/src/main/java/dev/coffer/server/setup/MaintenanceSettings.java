package dev.coffer.server.setup;

import org.springframework.boot.context.properties.bind.DefaultValue;

/** When the server looks after the repository by itself: five cron fields, or {@code never}. */
public record MaintenanceSettings(
        @DefaultValue("20 4 * * *") String reclaimSchedule,
        @DefaultValue("20 5 * * *") String verifySchedule,
        @DefaultValue("UTC") String timeZone) {}
