package dev.coffer.repository;

import dev.coffer.coordination.Coordinator;
import dev.coffer.encoding.RandomId;
import dev.coffer.records.RecordType;
import dev.coffer.records.Records;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.time.Instant;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Deletes packs so that a second server cannot be harmed. A server may be displaced just after it has checked that it is
 * the writer. So it first names the packs in a record: whoever takes over after the check reads that, and relies on none
 * of them. The record is never a reason to delete, since its writer may have been displaced before it.
 */
final class Condemnations {
    private static final String LIST = "condemned";
    private static final RecordType<Condemned> TYPE =
            new RecordType<>(ObjectKind.SETTING, "condemned", Condemned.class, condemned -> List.of(LIST));

    private record Condemned(List<RandomId> packs) {}

    private final Packs packs;
    private final Records records;
    private final Coordinator coordinator;

    Condemnations(Packs packs, Records records, Coordinator coordinator) {
        this.packs = packs;
        this.records = records.urgently();
        this.coordinator = coordinator;
    }

    void load() {
        records.forEach(TYPE, LIST, record -> packs.pins.distrust(record.value().packs()));
    }

    /**
     * Deletes those of the packs that no backup has pinned, and tells of each. One that must stay remains condemned, so
     * that no backup relies on it again and makes its lock longer.
     */
    void delete(List<RandomId> unneeded, Predicate<RandomId> mustStay, Consumer<RandomId> deleted) {
        List<RandomId> condemned = unneeded.stream().filter(packs.pins::condemn).toList();
        if (condemned.isEmpty()) {
            return;
        }
        RandomId record = records.create(TYPE, new Condemned(condemned)).id();
        List<RandomId> going = condemned.stream().filter(mustStay.negate()).toList();
        for (RandomId pack : going) {
            coordinator.confirmWriter();
            packs.store.delete(ObjectName.pack(pack));
            packs.remove(pack);
            deleted.accept(pack);
        }
        if (going.size() == condemned.size()) {
            records.delete(TYPE, record);
        }
    }

    /** When the last lock ends on a pack that was condemned by a sequence number. */
    Optional<Instant> lockedUntil(long sequence) {
        NavigableSet<Instant> ends = new TreeSet<>();
        records.forEach(TYPE, LIST, record -> {
            if (records.isUnchangedSince(TYPE, record.id(), sequence)) {
                record.value()
                        .packs()
                        .forEach(pack ->
                                packs.store.lockedUntil(ObjectName.pack(pack)).ifPresent(ends::add));
            }
        });
        return Optional.ofNullable(ends.pollLast());
    }

    /** Removes the records that interrupted reclaims left, once their packs are gone. */
    void tidy() {
        records.forEach(TYPE, LIST, record -> {
            if (record.value().packs().stream()
                    .allMatch(pack -> packs.store.size(ObjectName.pack(pack)).isEmpty())) {
                record.value().packs().forEach(packs::remove);
                records.delete(TYPE, record.id());
            }
        });
    }
}
