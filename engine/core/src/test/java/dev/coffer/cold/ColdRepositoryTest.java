package dev.coffer.cold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.backup.Backup;
import dev.coffer.erase.EraseRequest;
import dev.coffer.erase.Eraser;
import dev.coffer.erase.Erasures;
import dev.coffer.error.FrozenException;
import dev.coffer.parity.ParityStore;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Plaintext;
import dev.coffer.restore.TarRestore;
import dev.coffer.restore.Thawing;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Warmth;
import dev.coffer.tree.Body;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Span;
import dev.coffer.tree.Tree;
import dev.coffer.tree.TreeWriter;
import dev.coffer.verify.Depth;
import dev.coffer.verify.Verification;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColdRepositoryTest extends WithWorkbench {
    private static final byte[] MONDAY = Samples.rows(1, MIB / 2);
    private static final byte[] TUESDAY = Samples.changed(2, MONDAY, 30);
    private static final byte[] OTHER = Samples.noise(3, MIB / 2);

    private FreezingStore archive;

    @BeforeEach
    void freeze() {
        archive = new FreezingStore(bench.store);
        restart(true);
    }

    @Test
    void aNewServerThawsJustWhatASnapshotNeedsWithItsBases() {
        Stored<Snapshot> tuesday = backUpAsDelta();
        Stored<Snapshot> other = bench.backUp(OTHER);
        bench.loseState();
        bench.readOnly = true;
        restart(false);

        assertThatThrownBy(() -> requireReady(tuesday))
                .isInstanceOf(FrozenException.class)
                .hasMessageContaining("2 frozen", "thaw");
        assertThat(thaw(tuesday, false)).isEqualTo("Packs: 2 frozen, 0 thawing, 0 ready.");
        assertThat(thaw(tuesday, true))
                .isEqualTo(thaw(tuesday, true))
                .isEqualTo("Packs: 0 frozen, 2 thawing, 0 ready.");
        assertThatThrownBy(() -> requireReady(tuesday)).hasMessageContaining("Try again later");
        archive.letHoursPass();

        requireReady(tuesday);
        assertThat(bench.restore(tuesday)).isEqualTo(TUESDAY);
        assertThatThrownBy(() -> bench.restore(other)).isInstanceOf(FrozenException.class);
        assertThat(bench.repository().knownDamage()).isZero();
    }

    @Test
    void aPathOrARangeNeedsOnlyItsOwnPacks() {
        Stored<Snapshot> other = bench.backUp(OTHER);
        Stored<Snapshot> both = backUp(Map.of("a", MONDAY, "b", OTHER));
        thaw(other, true);
        archive.letHoursPass();

        try (ChunkReader reader = bench.repository().newReader()) {
            Tree tree = new Tree(reader, both.value().root());
            Span a = ((Body.RegularFile) tree.get(EntryPath.of("a")).entry().body()).content();
            Thawing.requireReady(bench.repository(), reader, tree, new Selection(List.of(EntryPath.of("b"))));
            Thawing.requireReady(bench.repository(), reader, a, 5, 0);
            assertThatThrownBy(() -> Thawing.requireReady(bench.repository(), reader, a, 5, 1))
                    .isInstanceOf(FrozenException.class);
        }
    }

    @Test
    void aBackupStoresPlainWhatItsFrozenBasesWouldHaveSaved() {
        bench.backUp(MONDAY);
        Stored<Snapshot> tuesday = bench.backUp(TUESDAY);
        thaw(tuesday, true);
        archive.letHoursPass();

        assertThat(bench.restore(tuesday)).isEqualTo(TUESDAY);
        assertThat(bench.repository().knownDamage()).isZero();
    }

    @Test
    void aSalvageTakesNothingFrozenForLost() {
        Stored<Snapshot> snapshot = bench.backUp(OTHER);

        try (ChunkReader reader = bench.repository().newReader()) {
            Tree tree = new Tree(reader, snapshot.value().root());
            assertThatThrownBy(() -> TarRestore.salvage(
                            reader, tree, Selection.ALL, bench.repository().scratch(), OutputStream.nullOutputStream()))
                    .isInstanceOf(FrozenException.class);
        }
    }

    @Test
    void aVerifyCountsFrozenPacksAndStillSeesOneThatIsCut() {
        backUpAsDelta();
        archive.cold.remove(bench.store.names(ObjectKind.PACK).stream()
                .filter(archive.cold::containsKey)
                .toList()
                .getLast());

        Progress passed = verify();
        assertThat(passed.counts()).containsEntry("frozenPacks", 2L).containsEntry("damagedSnapshots", 0L);
        assertThat(passed.problems().count()).isZero();
        assertThat(passed.notices().first()).singleElement().asString().contains("cold storage");
        assertThat(bench.list()).allMatch(snapshot -> snapshot.value().checks().verified() == null);

        archive.cold.keySet().forEach(pack -> bench.store.objects.put(pack, new byte[100]));
        assertThat(verify().counts()).containsEntry("damagedSnapshots", 2L);
    }

    @Test
    void aRepairCountsFrozenPacksAndGivesUpNone() {
        bench.backUp(OTHER);
        Progress progress = new Progress();

        bench.repository().repair(mender -> mender.mendAll(progress, true));

        assertThat(progress.counts()).containsEntry("frozenPacks", 1L);
        assertThat(progress.problems().count()).isZero();
        assertThat(archive.cold).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"true, false", "true, true", "false, false"})
    void aReclaimDeletesWholePacksAndRepacksNone(boolean stillFreezes, boolean thawed) {
        Stored<Snapshot> both = backUp(Map.of("a", MONDAY, "b", OTHER));
        Stored<Snapshot> kept = bench.backUp(OTHER);
        Set<ObjectName> wasteful = Set.copyOf(archive.cold.keySet());
        bench.snapshots().purge(bench.backUp(Samples.noise(4, 1000)).id());
        bench.snapshots().purge(both.id());
        thaw(kept, thawed);
        archive.letHoursPass();
        restart(stillFreezes);

        assertThat(bench.reclaim().counts()).containsEntry("frozenPacks", 1L);

        assertThat(bench.store.names(ObjectKind.PACK)).containsAll(wasteful);
        assertThat(bench.store.names(ObjectKind.TABLE))
                .containsExactlyElementsOf(wasteful.stream().map(WarmTable::of).toList());
    }

    @Test
    void aReclaimDropsNoCopyForOneThatItCannotRead() {
        Stored<Snapshot> snapshot = bench.backUp(OTHER);
        ObjectName first = archive.cold.keySet().iterator().next();
        byte[] bytes = bench.store.objects.remove(first);
        bench.backUp(OTHER);
        bench.store.objects.put(first, bytes);
        bench.loseState();

        bench.reclaim();

        assertThat(archive.cold).hasSize(2);
        assertThat(thaw(snapshot, true)).isEqualTo("Packs: 0 frozen, 1 thawing, 0 ready.");
        archive.letHoursPass();
        assertThat(bench.restore(snapshot)).isEqualTo(OTHER);
    }

    @Test
    void anEraseHasWhatItMustRewriteThawedAndEndsLater() {
        archive.freezes = false;
        backUp(Map.of("file", MONDAY, "secret", "the secret".getBytes(UTF_8)));
        List<ObjectName> before = bench.store.names(ObjectKind.PACK);
        archive.freezes = true;
        Stored<Snapshot> tuesday = bench.backUp(TUESDAY);
        archive.cold.put(before.getFirst(), Warmth.FROZEN);
        bench.backUp(OTHER);
        Erasures erasures = new Erasures(bench.repository().records());
        erasures.begin(new EraseRequest(Workbench.JOB, List.of("secret")), Instant.EPOCH);

        assertThatThrownBy(this::goOnErasing)
                .isInstanceOf(FrozenException.class)
                .hasMessageContaining("Erased bytes remain");
        assertThat(archive.cold.values()).contains(Warmth.THAWING, Warmth.FROZEN);
        archive.letHoursPass();
        goOnErasing();

        assertThat(Plaintext.of(bench.store, Workbench.PASSPHRASE)).noneMatch(text -> text.contains("the secret"));
        thaw(tuesday, true);
        archive.letHoursPass();
        assertThat(bench.restore(tuesday)).isEqualTo(TUESDAY);
    }

    @Test
    void withoutItsTablesAnArchiveOpensOnceAllIsThawed() {
        Stored<Snapshot> snapshot = bench.backUp(OTHER);
        bench.store.names(ObjectKind.TABLE).forEach(bench.store.objects::remove);
        bench.loseState();
        bench.readOnly = true;
        restart(false);

        assertThatThrownBy(() -> bench.restore(snapshot)).hasMessageContaining("thaw-all");
        assertThat(ThawRound.ofAll(bench.front, true, new Progress()).thawingPacks())
                .isOne();
        archive.letHoursPass();
        restart(false);

        assertThat(bench.restore(snapshot)).isEqualTo(OTHER);
    }

    private void restart(boolean freezes) {
        bench.close();
        archive.freezes = freezes;
        bench.front = ParityStore.over(new ColdStore(archive, freezes), false);
    }

    /** As a replica gets them: a delta whose bases are frozen. */
    private Stored<Snapshot> backUpAsDelta() {
        bench.backUp(MONDAY);
        Map<ObjectName, Warmth> bases = Map.copyOf(archive.cold);
        archive.cold.clear();
        Stored<Snapshot> tuesday = bench.backUp(TUESDAY);
        archive.cold.putAll(bases);
        return tuesday;
    }

    private Stored<Snapshot> backUp(Map<String, byte[]> files) {
        try (Backup backup = bench.newBackup()) {
            TreeWriter tree = new TreeWriter(backup.writer());
            new TreeMap<>(files).forEach((name, bytes) -> {
                ContentWriter content = new ContentWriter(backup.writer(), EntryPath.of(name));
                content.write(bytes, 0, bytes.length);
                tree.add(EntryPath.of(name), backup.streamMetadata(), new Body.RegularFile(content.finish()));
            });
            return backup.commit(tree.finish(), Workbench.ORIGIN, null);
        }
    }

    private String thaw(Stored<Snapshot> snapshot, boolean asks) {
        try (ChunkReader reader = bench.repository().newReader()) {
            Tree tree = new Tree(reader, snapshot.value().root());
            return Thawing.run(bench.repository(), reader, tree, Selection.ALL, asks, new Progress())
                    .describe();
        }
    }

    private void requireReady(Stored<Snapshot> snapshot) {
        try (ChunkReader reader = bench.repository().newReader()) {
            Thawing.requireReady(
                    bench.repository(),
                    reader,
                    new Tree(reader, snapshot.value().root()),
                    Selection.ALL);
        }
    }

    private Progress verify() {
        Progress progress = new Progress();
        new Verification(bench.repository(), Depth.FULL, Instant.EPOCH, progress, (snapshot, path) -> {}).run(null);
        return progress;
    }

    private void goOnErasing() {
        Stored<Erasures.Erasure> erasure =
                new Erasures(bench.repository().records()).unfinished().getFirst();
        try (Eraser eraser = new Eraser(bench.repository(), erasure, Workbench.CLOCK, new Progress())) {
            eraser.rewrite();
            eraser.finish(() -> {});
        }
    }
}
