package dev.coffer.server.retention;

import dev.coffer.crypto.KeyedHash;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.retention.Baseline;
import dev.coffer.retention.Expiry;
import dev.coffer.server.peers.SharedMutex;
import dev.coffer.store.ObjectKind;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What retention remembers of each job. Writes work on a full disk. */
@Component
final class JobNotes {
    private static final RecordType<Note> TYPE =
            new RecordType<>(ObjectKind.SETTING, "retention", Note.class, note -> List.of());

    /** @param expiry the job's last, which counts for its trash once it is deleted */
    record Note(
            @Nullable Baseline baseline,
            @Nullable Pause pause,
            @Nullable Expiry expiry) {
        static final Note NONE = new Note(null, null, null);
    }

    private final Records records;
    private final KeyedHash ids;
    private final SharedMutex changing;

    JobNotes(Repository repository) {
        this.records = repository.records().urgently();
        this.changing = new SharedMutex(repository, "retention notes");
        this.ids = repository.hashFor("coffer retention ids");
    }

    Note of(String job) {
        return records.find(TYPE, ids.idOf(job)).map(Stored::value).orElse(Note.NONE);
    }

    /** Writes only what differs. */
    Note change(String job, UnaryOperator<Note> change) {
        return changing.get(() -> {
            Note old = of(job);
            Note note = change.apply(old);
            if (note.equals(old)) {
                return old;
            }
            if (note.equals(Note.NONE)) {
                records.delete(TYPE, ids.idOf(job));
            } else {
                records.put(TYPE, ids.idOf(job), note);
            }
            return note;
        });
    }
}
