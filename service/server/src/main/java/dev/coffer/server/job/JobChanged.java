package dev.coffer.server.job;

/** An event: a job was made or deleted, or its settings, snapshots or last failure changed. */
public record JobChanged(String name) {}
