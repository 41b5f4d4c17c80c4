package dev.coffer.server.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.concurrent.Mutex;
import dev.coffer.coordination.Cluster;
import dev.coffer.encoding.Json;
import dev.coffer.encoding.RandomId;
import dev.coffer.records.Records;
import dev.coffer.repository.Repository;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Writes the audit log. Entries that come together share a write. One that the store does not take goes to the server's
 * log and waits, since a restore must work on a full disk and on a read-only server.
 */
@Component
final class AuditLog implements AutoCloseable {
    static final int MAX_BACKLOG = 5000;

    private static final Logger LOG = LoggerFactory.getLogger(AuditLog.class);
    private static final int PAGE_BYTES = 32 << 10;
    private static final Duration SAVE_EVERY = Duration.ofSeconds(1);
    private static final Duration SHARED_PAGE_TIME = Duration.ofMinutes(1);
    private static final Duration RETRY_AFTER = Duration.ofMinutes(1);

    private final Records records;
    private final RandomGenerator random;
    private final InstantSource clock;
    private final Counter dropped;
    private final boolean inCluster;
    private final BlockingQueue<AuditEntry> backlog = new LinkedBlockingQueue<>(MAX_BACKLOG);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofVirtual().name("audit").factory());

    // Guards the rest.
    private final Mutex saving = new Mutex();
    private RandomId pageId;
    private List<AuditEntry> page = List.of();
    private int printed;
    private Instant failedAt = Instant.EPOCH;

    @SuppressWarnings("FutureReturnValueIgnored") // Saving reports its own failures.
    AuditLog(Repository repository, RandomGenerator random, InstantSource clock, MeterRegistry meters) {
        this.records = repository.records();
        this.inCluster = repository.coordinator() instanceof Cluster;
        this.random = random;
        this.clock = clock;
        this.pageId = RandomId.draw(random);
        this.dropped = droppedCounter(meters, "backlog-full");
        Gauge.builder("coffer.audit.backlog.entries", backlog::size)
                .description("Entries of the audit log that are not in the repository yet")
                .register(meters);
        timer.scheduleWithFixedDelay(
                this::saveIfDue, SAVE_EVERY.toMillis(), SAVE_EVERY.toMillis(), TimeUnit.MILLISECONDS);
    }

    static Counter droppedCounter(MeterRegistry meters, String reason) {
        return Counter.builder("coffer.audit.dropped")
                .description("Entries that the audit log did not keep")
                .tag("reason", reason)
                .register(meters);
    }

    /** Does not wait for the store. */
    void add(AuditEntry entry) {
        if (!backlog.offer(entry)) {
            dropped.increment();
            print(entry);
        }
    }

    /** Returns when the entry is durable, or the store has refused it. */
    void addAndSave(AuditEntry entry) {
        if (!backlog.offer(entry)) {
            save();
            add(entry);
        }
        save();
    }

    void save() {
        saving.run(() -> {
            try {
                for (int left = backlog.size(); left > 0; ) {
                    left -= fillPage();
                }
                failedAt = Instant.EPOCH;
            } catch (RuntimeException e) {
                if (failedAt.equals(Instant.EPOCH)) {
                    LOG.warn("The audit log cannot be saved, so its entries follow here. {}", e.getMessage());
                }
                failedAt = clock.instant();
                printBacklog();
            }
        });
    }

    @Override
    public void close() {
        timer.shutdown();
        save();
    }

    private void saveIfDue() {
        saving.run(() -> {
            if (Duration.between(failedAt, clock.instant()).abs().compareTo(RETRY_AFTER) >= 0) {
                save();
            } else {
                printBacklog();
            }
        });
    }

    /** Returns how many entries it took. After a failure the same page is written again, so none shows twice. */
    private int fillPage() {
        // Pages are read in the order in which they were begun, and other nodes begin theirs meanwhile.
        if (inCluster
                && failedAt.equals(Instant.EPOCH)
                && !page.isEmpty()
                && page.getFirst().time().plus(SHARED_PAGE_TIME).isBefore(clock.instant())) {
            beginPage();
        }
        List<AuditEntry> grown = new ArrayList<>(page);
        int bytes = Json.encode(page).length;
        for (Iterator<AuditEntry> waiting = backlog.iterator(); waiting.hasNext() && bytes < PAGE_BYTES; ) {
            grown.add(waiting.next());
            bytes += Json.encode(grown.getLast()).length + 1;
        }
        records.put(AuditPage.TYPE, pageId, new AuditPage(grown));
        int taken = backlog.drainTo(new ArrayList<>(), grown.size() - page.size());
        printed = Math.max(0, printed - taken);
        page = grown;
        if (bytes >= PAGE_BYTES) {
            beginPage();
        }
        return taken;
    }

    private void beginPage() {
        page = List.of();
        pageId = RandomId.draw(random);
    }

    private void printBacklog() {
        List<AuditEntry> unprinted = backlog.stream().skip(printed).toList();
        unprinted.forEach(AuditLog::print);
        printed += unprinted.size();
    }

    private static void print(AuditEntry entry) {
        LOG.warn("Audit: {}", new String(Json.encode(entry), UTF_8));
    }
}
