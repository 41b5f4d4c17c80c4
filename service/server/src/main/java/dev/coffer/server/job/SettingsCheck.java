package dev.coffer.server.job;

import dev.coffer.server.api.JobSettingsJson;

/** Judges the settings of a job that belong to another feature. */
public interface SettingsCheck {
    /**
     * Returns if they may be saved.
     *
     * @param changed only the settings that are new or differ, so that an old one that the operator no longer allows
     *     does not stand in the way of pausing its job
     * @throws InvalidInputException that names the field
     */
    void check(JobSettingsJson changed);
}
