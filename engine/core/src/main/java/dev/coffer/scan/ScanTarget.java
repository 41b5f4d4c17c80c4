package dev.coffer.scan;

import dev.coffer.cache.FileCache;
import dev.coffer.chunk.ChunkSink;
import dev.coffer.chunk.ChunkSource;
import dev.coffer.scratch.Scratch;

/**
 * Where a scan puts what it reads, and what it knows of earlier scans.
 *
 * @param pages gives the pages that the cache's rows name
 */
public record ScanTarget(ChunkSink sink, ChunkSource pages, FileCache cache, Scratch scratch) {}
