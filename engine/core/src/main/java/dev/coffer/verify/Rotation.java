package dev.coffer.verify;

import dev.coffer.encoding.RandomId;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.store.ObjectKind;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which packs a sample reads. Their random ids put them in slices, which are read in turn: one for each day since the last
 * sample, and at least one.
 */
final class Rotation {
    static final int SLICES = 30;
    private static final RecordType<Position> TYPE =
            new RecordType<>(ObjectKind.SETTING, "verify-rotation", Position.class, position -> List.of());

    /** @param at when the sample began that read up to this slice */
    private record Position(int nextSlice, Instant at) {}

    private final Records records;
    private final RandomId id;
    private final Instant now;
    private final int first;
    private final int count;

    /** Each job has a rotation of its own, and so has the whole repository. */
    Rotation(Repository repository, @Nullable RandomId job, Instant now) {
        this.records = repository.records();
        this.now = now;
        byte[] hash = repository.hashFor("coffer verify rotation ids").of(job == null ? new byte[0] : job.bytes());
        id = RandomId.read(ByteBuffer.wrap(hash));
        Position last = records.find(TYPE, id).map(Stored::value).orElse(new Position(0, now));
        first = last.nextSlice();
        count = Math.clamp(Duration.between(last.at(), now).plusHours(12).toDays(), 1, SLICES);
    }

    boolean includes(RandomId pack) {
        return Math.floorMod(Math.floorMod(pack.high(), SLICES) - first, SLICES) < count;
    }

    /** For a sample that has read its share, whatever it found. */
    void advance() {
        records.put(TYPE, id, new Position((first + count) % SLICES, now));
    }
}
