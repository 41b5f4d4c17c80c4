package dev.coffer.server.job;

/** A job is about to be deleted, and no backup can commit to it meanwhile. */
public record JobDeleting(String name) {}
