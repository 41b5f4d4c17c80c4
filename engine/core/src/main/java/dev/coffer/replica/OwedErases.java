package dev.coffer.replica;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.RandomId;
import dev.coffer.erase.EraseReceipt;
import dev.coffer.erase.EraseRequest;
import dev.coffer.erase.Eraser;
import dev.coffer.erase.Erasures;
import dev.coffer.error.ConflictException;
import dev.coffer.progress.Progress;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.store.ObjectKind;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The erases that replicas have yet to carry out. Each is a record of the primary, and so waits for a replica that is away. */
public final class OwedErases {
    private static final RecordType<Owed> TYPE =
            new RecordType<>(ObjectKind.SETTING, "owed-erase", Owed.class, owed -> List.of(listOf(owed.replica())));

    /**
     * @param erasure the primary's own. Until that has ended, a copied block may still bring erased bytes.
     * @param rewritten whether the replica's snapshots are done with, so that later ones are left alone
     */
    private record Owed(String replica, RandomId erasure, EraseRequest request, Instant since, boolean rewritten) {}

    private final Repository primary;
    private final Records records;
    private final Erasures erasures;

    public OwedErases(Repository primary) {
        this.primary = primary;
        this.records = primary.records();
        this.erasures = new Erasures(records);
    }

    /** Call it once the primary's snapshots are rewritten, and before its erase ends. It may be repeated. */
    public void add(Stored<Erasures.Erasure> erasure) {
        Erasures.Erasure begun = erasure.value();
        for (KnownReplicas.Known replica : new KnownReplicas(primary).all()) {
            if (!begun.request().paths().isEmpty()
                    && of(replica.name()).stream()
                            .noneMatch(owed -> owed.value().erasure().equals(erasure.id()))) {
                records.create(TYPE, new Owed(replica.name(), erasure.id(), begun.request(), begun.startedAt(), false));
            }
        }
    }

    /** When each of a replica's began, oldest first. */
    public List<Instant> since(String replica) {
        return of(replica).stream().map(owed -> owed.value().since()).toList();
    }

    /** Whether one must be carried out before any more is copied, or it would take the paths out of later snapshots too. */
    public boolean isUrgent(String replica) {
        return of(replica).stream().map(Stored::value).anyMatch(owed -> !owed.rewritten() && hasEndedHere(owed));
    }

    /** Whether the replica may still have bytes that the primary is rid of. */
    boolean hasOutlivedThePrimarys(String replica) {
        return of(replica).stream().map(Stored::value).anyMatch(this::hasEndedHere);
    }

    /** Takes the paths out of a replica's snapshots, those that the primary no longer has too. */
    public void rewrite(String name, Repository replica, InstantSource clock, Progress progress) {
        for (Stored<Owed> stored : of(name)) {
            Owed owed = stored.value();
            if (!owed.rewritten()) {
                boolean last = hasEndedHere(owed);
                Stored<Erasures.Erasure> begun = new Erasures(replica.records()).begin(owed.request(), clock.instant());
                try (Eraser eraser = new Eraser(replica, begun, clock, progress)) {
                    var unused = eraser.rewrite();
                }
                if (last) {
                    records.put(TYPE, stored.id(), new Owed(name, owed.erasure(), owed.request(), owed.since(), true));
                }
            }
        }
    }

    /**
     * Removes the bytes from a replica's store. A cold class makes that fail until the thaw has ended.
     *
     * @return until when Object Lock keeps some of them, in which case the erases stay owed
     */
    public Optional<Instant> finish(String name, Repository replica, InstantSource clock, Progress progress) {
        List<Instant> locks = new ArrayList<>();
        for (Stored<Erasures.Erasure> begun : new Erasures(replica.records()).unfinished()) {
            try (Eraser eraser = new Eraser(replica, begun, clock, progress)) {
                EraseReceipt receipt = eraser.finish(() -> {
                    throw new ConflictException("The replica's packs are being read.");
                });
                eraser.lockedUntil().ifPresent(locks::add);
                if (receipt.sameContent().paths() > 0) {
                    progress.notice(
                            ByteString.EMPTY,
                            "In the replica %s, %d other files have some of the erased content, and keep those bytes."
                                    .formatted(name, receipt.sameContent().paths()));
                }
            }
        }
        if (locks.isEmpty()) {
            remove(name, Owed::rewritten);
        }
        return locks.stream().max(Comparator.naturalOrder());
    }

    void giveUp(String replica) {
        remove(replica, any -> true);
    }

    private void remove(String replica, Predicate<Owed> which) {
        List<Stored<Owed>> done =
                of(replica).stream().filter(owed -> which.test(owed.value())).toList();
        done.forEach(owed -> records.delete(TYPE, owed.id()));
        if (!done.isEmpty()) {
            // The records named the paths.
            primary.compactState();
        }
    }

    /** One that has no paths any more may wait for locks, but no snapshot uses the packs that those keep. */
    private boolean hasEndedHere(Owed owed) {
        return erasures.unfinished().stream()
                .noneMatch(erasure -> erasure.id().equals(owed.erasure())
                        && !erasure.value().request().paths().isEmpty());
    }

    private List<Stored<Owed>> of(String replica) {
        List<Stored<Owed>> all = new ArrayList<>();
        records.forEach(TYPE, listOf(replica), all::add);
        return all.reversed();
    }

    private static String listOf(String replica) {
        return "owed-erases/" + replica;
    }
}
