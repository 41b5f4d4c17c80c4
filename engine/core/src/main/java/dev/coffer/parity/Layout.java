package dev.coffer.parity;

import dev.coffer.store.ObjectKind;

/**
 * How an object is cut into shards and dealt out to stripes, a row at a time. Neighbouring shards so fall into different
 * stripes, and a burst costs each of them little. A copy is the case of one shard, whose parity is itself.
 */
record Layout(int size, int shardBytes, int stripes, int parityRows) {
    static final int MAX_OBJECT_BYTES = 64 << 20;
    static final int MAX_SHARDS = 16_384;
    static final int MAX_ROW_BYTES = 1 << 20;

    /** Above every record, and with its header below the least limit that a store may have. */
    private static final int MAX_COPY_BYTES = 768 << 10;
    /** The least parity takes nearly as much. */
    private static final int MAX_COPIED_PACK_BYTES = 8 << 10;

    private static final int SECTOR_BYTES = 4096;
    private static final int MIN_SHARD_BYTES = 512;
    /** With so many, rounding to shards costs a burst little, and their checksums take little too. */
    private static final int WANTED_SHARDS = 512;
    /** 2.8% parity. */
    private static final int DATA_ROWS = 72;

    static Layout of(ObjectKind kind, int size) {
        if (size <= (kind == ObjectKind.PACK ? MAX_COPIED_PACK_BYTES : MAX_COPY_BYTES)) {
            return new Layout(size, Math.max(size, 1), 1, 1);
        }
        int shardBytes = Math.clamp(Integer.highestOneBit(size / WANTED_SHARDS), MIN_SHARD_BYTES, SECTOR_BYTES);
        int forASector = Math.ceilDiv(SECTOR_BYTES / shardBytes + 1, 2);
        return new Layout(size, shardBytes, Math.max(forASector, Math.ceilDiv(size, shardBytes * DATA_ROWS)), 2);
    }

    /** Whether numbers from the store are within the limits. */
    boolean isPossible() {
        return size >= 0
                && size <= MAX_OBJECT_BYTES
                && shardBytes > 0
                && stripes > 0
                && stripes <= MAX_SHARDS
                && (long) shardBytes * stripes <= MAX_ROW_BYTES
                && (parityRows == 1 || parityRows == 2)
                && shards() <= MAX_SHARDS
                && rows() <= ReedSolomon.MAX_ROWS;
    }

    boolean isCopy() {
        return rows() <= 1;
    }

    int shards() {
        return Math.ceilDiv(size, shardBytes);
    }

    int parityShards() {
        return stripes * parityRows;
    }

    int rows() {
        return Math.ceilDiv(shards(), stripes);
    }

    int rowBytes() {
        return stripes * shardBytes;
    }

    /** Where a shard starts; for one past the last, the object's end. */
    int start(int shard) {
        return Math.min(size, shard * shardBytes);
    }

    int length(int shard) {
        return start(shard + 1) - start(shard);
    }
}
