package dev.coffer.server.setup;

/** An event: another server may have changed any record, so whatever was remembered of them is out of date. */
public record RepositoryRefreshed() {}
