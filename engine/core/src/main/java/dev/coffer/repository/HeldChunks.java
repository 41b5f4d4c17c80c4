package dev.coffer.repository;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the chunks that all backups together hold while their blocks fill. Past the limit, the backup that has been
 * quiet longest sends its blocks off short. So an idle upload keeps no memory from a busy one.
 */
final class HeldChunks {
    private final long maxBytes;
    private final SequencedMap<ChunkWriter, Long> bytesByWriter = new LinkedHashMap<>();
    private long totalBytes;

    HeldChunks(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    synchronized void update(ChunkWriter writer, long bytes) {
        totalBytes += bytes - requireNonNullElse(bytesByWriter.remove(writer), 0L);
        if (bytes > 0) {
            bytesByWriter.put(writer, bytes);
        }
    }

    /** Call it with no writer's lock held, since it may take any. */
    void enforceLimit() {
        for (ChunkWriter writer = takeQuietest(); writer != null; writer = takeQuietest()) {
            writer.releaseMemory();
        }
    }

    private synchronized @Nullable ChunkWriter takeQuietest() {
        if (totalBytes <= maxBytes) {
            return null;
        }
        ChunkWriter quietest = bytesByWriter.firstEntry().getKey();
        update(quietest, 0);
        return quietest;
    }
}
