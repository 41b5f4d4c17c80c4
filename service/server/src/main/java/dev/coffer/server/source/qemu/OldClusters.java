package dev.coffer.server.source.qemu;

import com.google.protobuf.ByteString;
import dev.coffer.concurrent.Mutex;
import dev.coffer.scratch.SpillMap;
import java.util.BitSet;
import java.util.Optional;

/** Keeps what the guest overwrites until the copy gets there, in memory or in a sealed scratch file. Safe for many threads. */
final class OldClusters implements Volume {
    /** @param bytes empty for zeros */
    record Cluster(long offset, ByteString bytes) {}

    private final Mutex mutex = new Mutex();
    private final SpillMap clusters;
    private final BitSet kept = new BitSet();

    /** The clusters before this one are in the copy already. */
    private int firstWanted;

    OldClusters(SpillMap clusters) {
        this.clusters = clusters;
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

    /** Hands out the next one that begins before an offset. None up to there is kept afterwards. */
    Optional<Cluster> takeBefore(long end) {
        int limit = Math.toIntExact(Math.ceilDiv(end, CLUSTER_BYTES));
        return mutex.get(() -> {
            int next = kept.nextSetBit(firstWanted);
            if (next < 0 || next >= limit) {
                firstWanted = limit;
                return Optional.empty();
            }
            firstWanted = next + 1;
            return Optional.of(new Cluster(
                    (long) next * CLUSTER_BYTES, clusters.get(key(next)).orElseThrow()));
        });
    }

    private void keep(long offset, ByteString bytes) {
        int number = Math.toIntExact(offset / CLUSTER_BYTES);
        mutex.run(() -> {
            if (number >= firstWanted) {
                clusters.put(key(number), bytes);
                kept.set(number);
            }
        });
    }

    private static ByteString key(int number) {
        return ByteString.copyFromUtf8(Integer.toString(number));
    }
}
