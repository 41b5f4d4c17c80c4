package dev.coffer.retention;

import java.time.LocalDateTime;
import java.time.temporal.IsoFields;

/** The rules that keep a number of snapshots: the newest of each period that has any. */
public enum Rule {
    LAST("keepLast"),
    HOURLY("keepHourly"),
    DAILY("keepDaily"),
    WEEKLY("keepWeekly"),
    MONTHLY("keepMonthly"),
    YEARLY("keepYearly");

    private final String setting;

    Rule(String setting) {
        this.setting = setting;
    }

    public String setting() {
        return setting;
    }

    /** Equal for two snapshots that compete for a slot. */
    long periodOf(LocalDateTime time, int position) {
        return switch (this) {
            case LAST -> position;
            case HOURLY -> time.toLocalDate().toEpochDay() * 24 + time.getHour();
            case DAILY -> time.toLocalDate().toEpochDay();
            case WEEKLY -> time.get(IsoFields.WEEK_BASED_YEAR) * 100L + time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case MONTHLY -> time.getYear() * 12L + time.getMonthValue();
            case YEARLY -> time.getYear();
        };
    }
}
