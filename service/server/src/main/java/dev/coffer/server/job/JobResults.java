package dev.coffer.server.job;

import dev.coffer.concurrent.Mutex;
import dev.coffer.crypto.KeyedHash;
import dev.coffer.error.CofferException;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One record for each job, or else what could not be saved in it: a full disk is a likely cause of a failure, and must
 * not hide it. Safe for many threads.
 */
public final class JobResults<T> {
    /** How often its owner should call {@link #saveWhatIsLeft}. */
    public static final int RETRY_SECONDS = 30;

    private static final Logger LOG = LoggerFactory.getLogger(JobResults.class);

    private final Records records;
    private final RecordType<T> type;
    private final KeyedHash ids;
    private final Map<String, T> unsaved = new ConcurrentHashMap<>();
    private final Mutex saving = new Mutex();

    public JobResults(Repository repository, RecordType<T> type, String purposeOfIds) {
        this.records = repository.records();
        this.type = type;
        this.ids = repository.hashFor(purposeOfIds);
    }

    public Optional<T> find(String job) {
        return Optional.ofNullable(unsaved.get(job))
                .or(() -> records.find(type, ids.idOf(job)).map(Stored::value));
    }

    public void put(String job, T result) {
        saving.run(() -> {
            try {
                save(job, result);
            } catch (CofferException e) {
                unsaved.put(job, result);
                LOG.warn("The last result of job {} is not saved yet. {}", job, e.getMessage());
            }
        });
    }

    public void saveWhatIsLeft() {
        try {
            saving.run(() -> unsaved.forEach(this::save));
        } catch (CofferException e) {
            LOG.debug("Results of jobs are still not saved. {}", e.getMessage());
        }
    }

    private void save(String job, T result) {
        records.put(type, ids.idOf(job), result);
        unsaved.remove(job);
    }
}
