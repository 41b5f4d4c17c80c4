package dev.coffer.server.notification;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.concurrent.Background;
import dev.coffer.crypto.KeyedHash;
import dev.coffer.error.CofferException;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.repository.Repository;
import dev.coffer.server.peers.Elected;
import dev.coffer.store.ObjectKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** The jobs' accounts. Memory leads and the repository follows, so that a store that is full or hangs silences nothing. */
@Component
final class Ledger {
    private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);
    private static final int MAX_WAIT_SECONDS = 2;
    private static final String LIST = "notifications";
    private static final RecordType<Account> TYPE = new RecordType<>(
            ObjectKind.SETTING,
            "notifications",
            Account.class,
            account -> account.needsKeeping() ? List.of(LIST) : List.of());

    private final Records records;
    private final KeyedHash ids;
    private final Map<String, Account> accounts = new ConcurrentHashMap<>();
    private final Set<String> unsaved = ConcurrentHashMap.newKeySet();
    private CompletableFuture<Void> saving = CompletableFuture.completedFuture(null);
    private volatile boolean warned;

    Ledger(Repository repository) {
        this.records = repository.records();
        this.ids = repository.hashFor("coffer notification ids");
        load();
    }

    /** What the last leader has saved counts, and nothing that this node remembers. */
    @EventListener(Elected.class)
    void load() {
        forget();
        records.forEach(TYPE, LIST, account -> accounts.put(account.value().job(), account.value()));
    }

    /** For a node that does not lead. */
    void forget() {
        unsaved.clear();
        accounts.clear();
    }

    /** Those with an error, or with something to deliver. */
    Set<String> jobs() {
        return Set.copyOf(accounts.keySet());
    }

    /** Oldest first for each job. */
    List<Notice> waitingFor(String channel) {
        return accounts.values().stream()
                .flatMap(account -> account.waiting().stream())
                .filter(waiting -> waiting.channels().contains(channel))
                .map(Account.Waiting::notice)
                .toList();
    }

    void change(String job, UnaryOperator<Account> change) {
        AtomicBoolean changed = new AtomicBoolean();
        accounts.compute(job, (same, known) -> {
            Account before = requireNonNullElse(known, Account.empty(job));
            Account after = change.apply(before);
            changed.set(!after.equals(before));
            return after.needsKeeping() ? after : null;
        });
        if (changed.get()) {
            unsaved.add(job);
        }
    }

    void settle(String channel, List<Notice> notices) {
        for (Notice settled : notices) {
            change(
                    settled.job(),
                    account -> account.keeping((notice, to) -> !(to.equals(channel) && notice.equals(settled))));
        }
    }

    /** Writes what has changed, and waits for that a little. What is left goes on, or is tried at the next call. */
    void save() {
        Background.awaitEnd(startSaving().copy().orTimeout(MAX_WAIT_SECONDS, TimeUnit.SECONDS));
    }

    private synchronized CompletableFuture<Void> startSaving() {
        if (saving.isDone() && !unsaved.isEmpty()) {
            saving = CompletableFuture.runAsync(
                    this::write, Thread.ofPlatform().name("notifications").daemon()::start);
        }
        return saving;
    }

    private void write() {
        for (String job : List.copyOf(unsaved)) {
            unsaved.remove(job);
            try {
                records.put(TYPE, ids.idOf(job), accounts.getOrDefault(job, Account.empty(job)));
                warned = false;
            } catch (CofferException e) {
                unsaved.add(job);
                if (!warned) {
                    LOG.warn(
                            "The record of notifications was not saved, so a restart may repeat some. {}",
                            e.getMessage());
                }
                warned = true;
                return;
            }
        }
    }
}
