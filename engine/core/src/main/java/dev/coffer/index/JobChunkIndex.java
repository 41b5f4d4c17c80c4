package dev.coffer.index;

import dev.coffer.cache.JobChunks;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.encoding.RandomId;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.OptionalInt;

/** A job's chunks in the database. A reclaim only counts itself, since it must work on a full disk too. */
public final class JobChunkIndex implements JobChunks {
    private final Database database;
    private final byte[] job;

    /** Drops the job's rows if there has been a reclaim since they were made. */
    public JobChunkIndex(Database database, RandomId job) {
        this.database = database;
        this.job = job.bytes();
        long reclaims = database.number(Table.RECLAIMS.key());
        if (database.number(Table.RECLAIMS.key(this.job)) != reclaims) {
            clear();
            database.setNumber(Table.RECLAIMS.key(this.job), reclaims);
        }
    }

    public static void noteReclaim(Database database) {
        database.setNumber(Table.RECLAIMS.key(), database.number(Table.RECLAIMS.key()) + 1);
    }

    @Override
    public OptionalInt lengthOf(ChunkId id) {
        return database.get(Table.JOB_CHUNKS.key(job, id.bytes())).stream()
                .mapToInt(ByteBuffer::getInt)
                .findAny();
    }

    @Override
    public void add(Collection<ChunkRef> chunks) {
        Database.Batch batch = new Database.Batch();
        chunks.forEach(chunk -> batch.put(
                Table.JOB_CHUNKS.key(job, chunk.id().bytes()),
                ByteBuffer.allocate(Integer.BYTES).putInt(chunk.length()).array()));
        database.write(batch);
    }

    @Override
    public void clear() {
        database.deleteWhere(Table.JOB_CHUNKS.key(job), row -> true);
    }
}
