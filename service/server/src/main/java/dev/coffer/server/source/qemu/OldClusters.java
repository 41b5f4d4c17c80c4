package dev.coffer.server.source.qemu;

import com.google.protobuf.ByteString;
import dev.coffer.scratch.SpillMap;
import dev.coffer.server.task.WorkFailure;
import java.util.function.LongSupplier;

/** Keeps what the guest overwrites until the copy gets there, in memory or in a sealed scratch file. */
final class OldClusters implements Volume {
    /** QEMU copies in multiples of this, but for the end of the disk. */
    private static final int CLUSTER_BYTES = 64 << 10;

    private final SpillMap clusters;
    private final LongSupplier copiedBytes;

    OldClusters(SpillMap clusters, LongSupplier copiedBytes) {
        this.clusters = clusters;
        this.copiedBytes = copiedBytes;
    }

    @Override
    public byte[] read(long offset, int length) {
        byte[] bytes = new byte[length];
        for (int done = 0; done < length; ) {
            int skipped = (int) ((offset + done) % CLUSTER_BYTES);
            int count = Math.min(length - done, CLUSTER_BYTES - skipped);
            ByteString cluster = clusters.get(key(offset + done))
                    .orElseThrow(() -> new WorkFailure("QEMU asked for old data that it had not sent."));
            if (!cluster.isEmpty()) {
                cluster.substring(skipped, skipped + count).copyTo(bytes, done);
            }
            done += count;
        }
        return bytes;
    }

    @Override
    public void write(long offset, byte[] bytes) {
        for (int done = 0; done < bytes.length; done += CLUSTER_BYTES) {
            keep(offset + done, ByteString.copyFrom(bytes, done, Math.min(CLUSTER_BYTES, bytes.length - done)));
        }
    }

    @Override
    public void writeZeros(long offset, long length) {
        for (long done = 0; done < length; done += CLUSTER_BYTES) {
            keep(offset + done, ByteString.EMPTY);
        }
    }

    private void keep(long offset, ByteString cluster) {
        if (offset % CLUSTER_BYTES != 0) {
            throw new WorkFailure("QEMU sent old data that does not begin at a cluster.");
        }
        if (offset + CLUSTER_BYTES > copiedBytes.getAsLong()) {
            clusters.put(key(offset), cluster);
        }
    }

    private static ByteString key(long offset) {
        return ByteString.copyFromUtf8(Long.toString(offset / CLUSTER_BYTES));
    }
}
