package dev.coffer.server.source.qemu;

import dev.coffer.progress.Progress;
import dev.coffer.server.task.WorkFailure;
import dev.coffer.tree.ContentWriter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes a disk from its first byte to its last, as the content of a file, and puts the old clusters in. QEMU would do
 * that itself, but before 8.0 it sometimes sends the guest's new data in their place.
 */
final class Image implements Volume {
    private final ContentWriter content;
    private final OldClusters old;
    private final Progress progress;
    private long length;

    Image(ContentWriter content, OldClusters old, Progress progress) {
        this.content = content;
        this.old = old;
        this.progress = progress;
    }

    long length() {
        return length;
    }

    @Override
    public void write(long offset, byte[] bytes) {
        append(offset, offset + bytes.length, bytes);
    }

    @Override
    public void writeZeros(long offset, long count) {
        append(offset, offset + count, null);
    }

    private void append(long start, long end, byte @Nullable [] sent) {
        if (start != length) {
            throw new WorkFailure("QEMU sent byte %d of the disk when byte %d was due.".formatted(start, length));
        }
        for (Optional<OldClusters.Cluster> next = old.takeBefore(end); next.isPresent(); next = old.takeBefore(end)) {
            OldClusters.Cluster cluster = next.get();
            fillTo(cluster.offset(), sent, start);
            fillTo(
                    Math.min(end, cluster.offset() + CLUSTER_BYTES),
                    cluster.bytes().isEmpty() ? null : cluster.bytes().toByteArray(),
                    cluster.offset());
        }
        fillTo(end, sent, start);
        progress.count("bytes", end - start);
    }

    /** From bytes that belong at an offset of the disk, or with zeros. */
    private void fillTo(long end, byte @Nullable [] bytes, long offset) {
        if (bytes == null) {
            content.writeHole(end - length);
        } else {
            content.write(bytes, (int) (length - offset), (int) (end - length));
        }
        length = end;
    }
}
