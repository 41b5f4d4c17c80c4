package dev.coffer.scratch;

import dev.coffer.encoding.RandomId;
import java.nio.ByteBuffer;
import java.util.Optional;

/** A hash table in a file, from a keyed hash to an address. It doubles when a bucket is full. */
final class AddressTable implements AutoCloseable {
    private static final int SLOT_BYTES = RandomId.BYTES + Long.BYTES;
    private static final int BUCKET_BYTES = 64 * SLOT_BYTES;
    private static final RandomId FREE = new RandomId(0, 0);

    private final Scratch scratch;
    private ScratchFile file;
    private long buckets = 1 << 8;

    AddressTable(Scratch scratch) {
        this.scratch = scratch;
        this.file = scratch.newFile();
    }

    Optional<Long> find(RandomId hash) {
        ByteBuffer slot = seek(hash);
        return slot.hasRemaining() && RandomId.read(slot).equals(hash) ? Optional.of(slot.getLong()) : Optional.empty();
    }

    void put(RandomId hash, long address) {
        ByteBuffer slot = seek(hash);
        while (!slot.hasRemaining()) {
            doubleBuckets();
            slot = seek(hash);
        }
        file.write(
                bucketOf(hash) * BUCKET_BYTES + slot.position(),
                ByteBuffer.allocate(SLOT_BYTES)
                        .put(hash.bytes())
                        .putLong(address)
                        .array());
    }

    @Override
    public void close() {
        file.close();
    }

    /** The hash's bucket, at its slot or the first free one, or else at the end. */
    private ByteBuffer seek(RandomId hash) {
        ByteBuffer bucket = ByteBuffer.wrap(file.read(bucketOf(hash) * BUCKET_BYTES, BUCKET_BYTES));
        for (int slot = 0; slot < BUCKET_BYTES; slot += SLOT_BYTES) {
            RandomId there = RandomId.read(bucket.position(slot));
            if (there.equals(hash) || there.equals(FREE)) {
                return bucket.position(slot);
            }
        }
        return bucket.position(BUCKET_BYTES);
    }

    private long bucketOf(RandomId hash) {
        return hash.low() & (buckets - 1);
    }

    private void doubleBuckets() {
        try (ScratchFile old = file) {
            file = scratch.newFile();
            for (long number = 0; number < buckets; number++) {
                byte[] bucket = old.read(number * BUCKET_BYTES, BUCKET_BYTES);
                ByteBuffer stays = ByteBuffer.allocate(BUCKET_BYTES);
                ByteBuffer moves = ByteBuffer.allocate(BUCKET_BYTES);
                for (int slot = 0; slot < BUCKET_BYTES; slot += SLOT_BYTES) {
                    RandomId hash = RandomId.read(ByteBuffer.wrap(bucket, slot, SLOT_BYTES));
                    ((hash.low() & buckets) == 0 ? stays : moves).put(bucket, slot, SLOT_BYTES);
                }
                file.write(number * BUCKET_BYTES, stays.array());
                file.write((number + buckets) * BUCKET_BYTES, moves.array());
            }
            buckets *= 2;
        }
    }
}
