package dev.coffer.server.setup;

/** Where drills load dumps. */
public record DrillSettings() {}
