package dev.coffer.parity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.error.DamagedException;
import dev.coffer.error.ReadOnlyException;
import dev.coffer.progress.Progress;
import dev.coffer.records.RecordType;
import dev.coffer.records.Stored;
import dev.coffer.replica.Repairing;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepairTest extends WithWorkbench {
    private static final RecordType<Note> NOTE =
            new RecordType<>(ObjectKind.SETTING, "note", Note.class, note -> List.of("notes"));

    private final Map<Stored<Snapshot>, byte[]> backups = new LinkedHashMap<>();
    private final Map<ObjectName, byte[]> original = new HashMap<>();
    private ParityStore parity;

    record Note(String text) {}

    enum PackDamage {
        FIRST_SECTOR,
        UNALIGNED_SECTOR,
        LAST_SECTOR,
        BURST,
        CUT_TAIL,
        UNREADABLE_SECTOR,
        SALT,
        VERSION
    }

    @BeforeEach
    void backUp() {
        parity = ParityStore.over(bench.store, true);
        bench.front = parity;
        bench.maxObjectBytes = MIB;
        byte[] base = Samples.noise(1, 3 * MIB / 2);
        List.of(base, Samples.changed(2, base, 10), Samples.noise(3, 20_000), Samples.noise(4, 10))
                .forEach(bytes -> backups.put(bench.backUp(bytes), bytes));
        bench.repository().records().create(NOTE, new Note("kept"));
        bench.store.objects.forEach((name, bytes) -> original.put(name, bytes.clone()));
    }

    @ParameterizedTest
    @EnumSource
    void damageInEveryPackIsReadThroughAndMended(PackDamage damage) {
        List<ObjectName> packs = bench.store.names(ObjectKind.PACK);
        for (boolean withState : List.of(true, false)) {
            packs.forEach(pack -> apply(damage, pack));
            if (!withState) {
                bench.loseState();
            }

            assertAllRestores();
            assertThat(repair(false).counts()).containsEntry("mendedObjects", (long) packs.size());
            assertAsItWas();
        }
        assertThat(parity.ailing().healedReads()).isPositive();
    }

    @ParameterizedTest
    @EnumSource(names = {"DESCRIPTOR", "KEY", "SNAPSHOT", "SETTING", "WRITER"})
    void aSmallObjectThatIsLostCutOrGarbledIsReadThroughAndMended(ObjectKind kind) {
        List<UnaryOperator<byte[]>> mishaps =
                List.of(bytes -> null, bytes -> new byte[0], bytes -> zeroed(bytes, bytes.length - 20, 4));
        for (boolean withState : List.of(true, false)) {
            for (UnaryOperator<byte[]> mishap : mishaps) {
                bench.store.objects.compute(bench.store.names(kind).getFirst(), (name, bytes) -> mishap.apply(bytes));
                if (!withState) {
                    bench.loseState();
                }

                assertAllRestores();
                // A start replaces the writer's record.
                assertThat(repair(false).counts().getOrDefault("mendedObjects", 0L))
                        .isEqualTo(kind == ObjectKind.WRITER && !withState ? 0 : 1);
                assertAsItWas();
            }
        }
    }

    @Test
    void anObjectOfEachKindCutToNothingLeavesAllToRestore() {
        bench.loseState();
        List<ObjectName> cut = ObjectKind.ORIGINALS.stream()
                .map(kind -> bench.store.names(kind).getLast())
                .toList();
        cut.forEach(name -> bench.store.objects.put(name, new byte[0]));

        assertAllRestores();

        assertThat(messages(repair(false).notices()))
                .contains(cut.stream()
                        .filter(name -> name.kind() != ObjectKind.WRITER)
                        .map(ObjectName::path)
                        .toList());
        assertAsItWas();
    }

    @Test
    void missingSparesAreWrittenAndNoneExceedsTheLimit() {
        bench.store.objects.keySet().removeIf(name -> name.kind().isSpare());

        assertThat(repair(false).counts()).containsEntry("writtenSpares", original.size() / 2L);

        assertAsItWas();
        assertThat(original.values()).allMatch(bytes -> bytes.length <= MIB);
    }

    @Test
    void aRecordLostWithItsSpareComesBackFromTheServersCopy() {
        ObjectName record = bench.store.names(ObjectKind.SNAPSHOT).getFirst();
        bench.store.objects.keySet().removeAll(Set.of(record, record.spare()));
        assertThatThrownBy(bench::reclaim).isInstanceOf(DamagedException.class);

        assertThat(repair(false).counts()).containsEntry("mendedObjects", 1L);

        assertAsItWas();
    }

    @Test
    void blocksThatReadAgainLoseTheirMarks() {
        ObjectName pack = bench.store.names(ObjectKind.PACK).getFirst();
        bench.store.objects.put(pack, zeroed(original.get(pack), 100, 100_000));

        assertThat(messages(repair(true).problems())).contains(pack.path());
        assertThat(bench.repository().knownDamage()).isOne();
        assertThat(bench.store.objects).containsKey(pack);

        bench.store.objects.put(pack, original.get(pack));
        assertThat(repair(false).counts()).containsEntry("clearedBlocks", 1L);
        assertAsItWas();
    }

    @Test
    void discardDeletesWhatNobodyCanReadSoThatReclaimGoesOn() {
        ObjectName record = bench.store.names(ObjectKind.SNAPSHOT).getFirst();
        ObjectName pack = bench.store.names(ObjectKind.PACK).getFirst();
        List.of(record, record.spare(), pack).forEach(name -> bench.store.objects.put(name, new byte[0]));
        bench.loseState();

        assertThat(messages(repair(false).problems())).contains(record.path(), pack.path());
        assertThatThrownBy(bench::reclaim).hasMessageContaining(record.path());
        assertThat(bench.store.objects).containsKeys(record, pack);

        assertThat(repair(true).counts()).containsEntry("discardedObjects", 2L);
        assertThat(bench.store.objects).doesNotContainKeys(record, record.spare(), pack, pack.spare());
        assertThat(bench.repository().knownDamage()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"version", "key", "unreadable", "unreadable spare"})
    void discardKeepsWhatMayBeSound(String why) {
        ObjectName record = bench.store.names(ObjectKind.SNAPSHOT).getFirst();
        ObjectName left = why.equals("unreadable spare") ? record.spare() : record;
        bench.store.objects.remove(left.equals(record) ? record.spare() : record);
        switch (why) {
            case "version" -> bench.store.objects.get(record)[7] = 2;
            case "key" -> bench.store.objects.get(record)[11] = 2;
            default -> bench.store.unreadable.add(left);
        }
        bench.loseState();

        assertThat(messages(repair(true).problems())).contains(record.path());

        assertThat(bench.store.objects).containsKey(left);
    }

    @Test
    void discardKeepsADamagedRecordWhileItsSpareCannotBeRead() {
        ObjectName record = bench.store.names(ObjectKind.SNAPSHOT).getFirst();
        bench.store.flipByte(record, 80);
        bench.store.unreadable.add(record.spare());
        bench.loseState();

        assertThat(messages(repair(true).problems())).contains(record.path());

        bench.store.unreadable.clear();
        assertThat(repair(false).counts()).containsEntry("mendedObjects", 1L);
        assertAllRestores();
    }

    @Test
    void discardKeepsADamagedPackThatCameBackWithItsTable() {
        ObjectName pack = bench.store.names(ObjectKind.PACK).getFirst();
        bench.store.objects.remove(pack);
        bench.loseState();
        var unused = bench.repository();
        bench.store.objects.put(pack, zeroed(original.get(pack), 100, 100_000));

        assertThat(messages(repair(true).problems())).contains(pack.path());

        assertThat(bench.store.objects).containsKeys(pack, pack.spare());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPackThatIsGoneIsNamedUntilItIsGivenUp(boolean withState) {
        ObjectName pack = bench.store.names(ObjectKind.PACK).getFirst();
        bench.store.objects.remove(pack);
        if (!withState) {
            bench.loseState();
        }

        assertThat(repair(false).problems().first())
                .singleElement()
                .matches(note -> note.message().contains(pack.path()));
        assertThat(repair(true).counts()).containsEntry("forgottenPacks", 1L);

        assertThat(bench.store.objects).doesNotContainKey(pack.spare());
        assertThat(repair(false).problems().count()).isZero();
        backups.values().forEach(bench::backUp);
        backups.forEach((snapshot, bytes) -> assertThat(bench.restore(snapshot)).isEqualTo(bytes));
    }

    @Test
    void aServerThatIsDisplacedOnTheWayWritesNothing() {
        ObjectName pack = bench.store.names(ObjectKind.PACK).getFirst();
        apply(PackDamage.BURST, pack);
        try (Workbench other = new Workbench(folder.resolve("other"), bench.store, 2)) {
            other.front = ParityStore.over(bench.store, true);

            assertThatThrownBy(() -> bench.repository().repair(mender -> {
                        var unused = other.repository();
                        mender.mendAll(new Progress(), true);
                    }))
                    .isInstanceOf(ReadOnlyException.class);
        }
        assertThat(parity.examine(pack)).isEqualTo(ParityStore.Condition.MENDABLE);
    }

    private void apply(PackDamage damage, ObjectName pack) {
        byte[] bytes = original.get(pack).clone();
        int size = bytes.length;
        switch (damage) {
            case FIRST_SECTOR -> bytes = zeroed(bytes, 0, 4096);
            case UNALIGNED_SECTOR -> bytes = zeroed(bytes, size / 3, 4096);
            case LAST_SECTOR -> bytes = zeroed(bytes, Math.max(0, size - 4096), 4096);
            case BURST -> bytes = zeroed(bytes, size / 2, size / 50 + 4);
            case CUT_TAIL -> bytes = Arrays.copyOf(bytes, size - size / 50 - 1);
            case UNREADABLE_SECTOR -> bench.store.badSectors.put(pack, size / 2);
            case SALT -> bytes[20] ^= 1;
            case VERSION -> bytes[7] ^= 2;
        }
        bench.store.objects.put(pack, bytes);
    }

    private static byte[] zeroed(byte[] bytes, int from, int length) {
        byte[] copy = bytes.clone();
        Arrays.fill(copy, from, Math.min(copy.length, from + length), (byte) 0);
        return copy;
    }

    private Progress repair(boolean discard) {
        Progress progress = new Progress();
        Repairing.run(bench.repository(), List.of(), discard, progress);
        return progress;
    }

    private static String messages(Progress.Notes notes) {
        return notes.first().toString();
    }

    private void assertAllRestores() {
        assertThat(bench.list()).containsExactlyInAnyOrderElementsOf(backups.keySet());
        assertThat(bench.repository().records().first(NOTE, "notes")).isPresent();
        backups.forEach((snapshot, bytes) -> assertThat(bench.restore(snapshot)).isEqualTo(bytes));
        assertThat(bench.repository().knownDamage()).isZero();
    }

    private void assertAsItWas() {
        original.forEach((name, bytes) -> {
            if (name.kind() != ObjectKind.WRITER && name.kind() != ObjectKind.SPARE_WRITER) {
                assertThat(bench.store.objects.get(name)).as(name.path()).isEqualTo(bytes);
            }
        });
        assertThat(bench.store.objects).hasSameSizeAs(original);
        assertThat(parity.ailing().count()).isZero();
        assertThat(bench.repository().knownDamage()).isZero();
    }
}
