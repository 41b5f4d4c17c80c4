package dev.coffer.records;

import dev.coffer.encoding.RandomId;

/** A record's value with its public id. */
public record Stored<T>(RandomId id, T value) {}
