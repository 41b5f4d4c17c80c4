package dev.coffer.repository;

/**
 * What the local cache holds, and how it has done since the start.
 *
 * @param hits blocks that came from it
 * @param misses blocks that were looked for in it, and had to be read from the store
 */
public record CacheUse(long bytes, long hits, long misses) {}
