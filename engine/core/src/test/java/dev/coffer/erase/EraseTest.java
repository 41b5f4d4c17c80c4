package dev.coffer.erase;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.coffer.Samples;
import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.backup.Backup;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.ReadOnlyException;
import dev.coffer.maintenance.Places;
import dev.coffer.pack.Block;
import dev.coffer.parity.ParityStore;
import dev.coffer.progress.Progress;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Plaintext;
import dev.coffer.restore.FileRestore;
import dev.coffer.snapshot.Labels;
import dev.coffer.snapshot.Origin;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.tree.Body;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Located;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Span;
import dev.coffer.tree.Tree;
import dev.coffer.tree.TreeWriter;
import dev.coffer.verify.Depth;
import dev.coffer.verify.Verification;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EraseTest extends WithWorkbench {
    private static final String SECRET = "SECRET-CONTENT";
    private static final String NAME = "SECRET-NAME";
    private static final String PATH = "home/" + NAME;
    private static final Snapshot.JobRef SHOP = Workbench.JOB;
    private static final Snapshot.JobRef OTHER = new Snapshot.JobRef(new RandomId(2, 2), "other");
    private static final EraseRequest REQUEST = new EraseRequest(SHOP, List.of(PATH));

    private final Map<Stored<Snapshot>, Map<String, String>> backedUp = new LinkedHashMap<>();
    private final String notes = text(1, 3000);
    private final String secret = text(2, 3000) + SECRET;

    @Test
    void cutsItOutOfASharedBlockAndOldPagesInTheTrashToo() {
        bench.snapshots().trash(backUp(SHOP, Map.of("a", notes, PATH, secret)).id(), Instant.EPOCH);
        Stored<Snapshot> newest = backUp(SHOP, Map.of("a", notes, PATH + "/in/side", secret, "home/b", "b"));
        backUp(SHOP, Map.of("a", notes));
        assertThat(blocks()).anyMatch(block -> block.chunks().size() > 1);
        assertThat(markers()).containsExactly(SECRET, NAME);

        EraseReceipt receipt = erase(REQUEST);

        assertThat(receipt.erased().first()).extracting(Places.Place::path).containsExactly(PATH, PATH);
        assertThat(current(newest).files()).isEqualTo(2);
        assertThat(current(newest).size()).isEqualTo(notes.length() + 1);
        assertThat(bench.list())
                .extracting(kept -> kept.value().erasedAt() != null)
                .containsExactly(false, true);
        assertGoneAndAllElseRestores();
    }

    @ParameterizedTest
    @ValueSource(ints = {3000, 3 * MIB})
    void rewritesTheDeltaWhoseBaseItWas(int size) {
        String clean = text(3, size);
        backUp(SHOP, Map.of("home/file", withSecret(clean)));
        backUp(SHOP, Map.of(PATH, withSecret(clean)));
        backUp(SHOP, Map.of("home/file", clean));
        purge(backedUp.keySet().iterator().next());
        assertThat(blocks()).anyMatch(Block::isDelta);
        assertThat(markers()).contains(SECRET);

        erase(REQUEST);

        assertGoneAndAllElseRestores();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void waitsForLocksAndEndsThoughBackupsGoOn(boolean defaultRetention) {
        bench.store.lockPeriod = Duration.ofDays(3);
        bench.store.defaultRetention = defaultRetention;
        backUp(SHOP, Map.of("a", notes, PATH, secret));
        erase(REQUEST);
        assertThat(markers()).containsExactly(SECRET, NAME);

        for (int night = 1; night <= 3; night++) {
            Stored<Erasures.Erasure> waiting =
                    new Erasures(bench.repository().records()).unfinished().getFirst();
            assertThat(waiting.value().lockWait().until()).isEqualTo(Instant.EPOCH.plus(Duration.ofDays(3)));
            bench.store.now = Instant.EPOCH.plus(Duration.ofDays(night)).minusSeconds(1);
            bench.close();
            backUp(SHOP, Map.of("a", notes, "night", "night " + night));
            bench.store.now = bench.store.now.plusSeconds(1);
            try (Eraser eraser = new Eraser(bench.repository(), waiting, Workbench.CLOCK, new Progress())) {
                eraser.rewrite();
                eraser.finish(() -> {});
                assertThat(eraser.lockedUntil().isPresent()).isEqualTo(night < 3);
            }
        }
        assertGoneAndAllElseRestores();
    }

    @Test
    void cutsItOutOfADeltaBlockThatOtherFilesShare() {
        backUpDeltasSideBySide();

        erase(REQUEST);

        assertGoneAndAllElseRestores();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void findsVersionsThatOnlyPurgedSnapshotsHad(boolean allJobs) {
        Stored<Snapshot> first = backUp(SHOP, Map.of("a", notes, PATH, secret));
        Stored<Snapshot> second = backUp(SHOP, Map.of("a", notes + "more", PATH, secret + "more"));
        backUp(SHOP, Map.of("a", notes + "more"));
        List.of(first, second).forEach(this::purge);
        assertThat(blocks()).anyMatch(block -> block.isDelta() && block.chunks().size() == 2);

        assertThat(erase(new EraseRequest(allJobs ? null : SHOP, List.of(PATH))))
                .isEqualTo(EraseReceipt.EMPTY);

        assertGoneAndAllElseRestores();
    }

    @Test
    void rewritesAnotherJobsDeltaOnTheSameBytes() {
        backUpForAnotherJobsDelta();

        erase(REQUEST);

        assertGoneAndAllElseRestores();
    }

    @Test
    void thePreviewWritesNothingAndForetellsTheReceipt() {
        Stored<Snapshot> held = backUp(SHOP, Map.of(PATH, secret));
        bench.snapshots().setHold(held.id(), new Snapshot.Hold("court", Instant.EPOCH, null));
        Stored<Snapshot> twin = backUp(SHOP, Map.of(PATH, secret, "twin", secret));
        Stored<Snapshot> elsewhere = backUp(OTHER, Map.of(PATH, secret));
        Set<ObjectName> objects = Set.copyOf(bench.store.objects.keySet());

        EraseReceipt preview = Eraser.preview(bench.repository(), REQUEST, new Progress());

        assertThat(bench.store.objects.keySet()).isEqualTo(objects);
        assertThat(preview.erased().first()).containsExactly(new Places.Place("shop", twin.id(), PATH));
        assertThat(preview.held().first()).containsExactly(new Places.Place("shop", held.id(), PATH));
        assertThat(preview.sameContent().first())
                .containsExactlyInAnyOrder(
                        new Places.Place("shop", twin.id(), "twin"), new Places.Place("other", elsewhere.id(), PATH));
        assertThat(erase(REQUEST)).isEqualTo(preview);
        assertThat(List.of(restore(held), restore(twin), restore(elsewhere)))
                .containsExactly(Map.of(PATH, secret), Map.of("twin", secret), Map.of(PATH, secret));
    }

    @Test
    void aHoldThatIsReleasedTooLateStillCounts() {
        Stored<Snapshot> held = backUp(SHOP, Map.of(PATH, secret));
        bench.snapshots().setHold(held.id(), new Snapshot.Hold("court", Instant.EPOCH, null));

        try (Eraser eraser = eraserOf(begin(REQUEST))) {
            eraser.rewrite();
            bench.snapshots().setHold(held.id(), null);
            EraseReceipt receipt = eraser.finish(() -> {});

            assertThat(receipt.held().first()).containsExactly(new Places.Place("shop", held.id(), PATH));
            assertThat(receipt.sameContent().paths()).isZero();
        }
        assertThat(erase(REQUEST).held().paths()).isZero();
        assertGoneAndAllElseRestores();
    }

    @Test
    void reportsAHeldSnapshotThatHasTheNameOnlyInItsNotes() {
        Progress scan = new Progress();
        scan.problem(ByteString.copyFromUtf8(PATH), "It could not be read.");
        RandomId held;
        try (Backup backup = bench.newBackup()) {
            Origin origin = Origin.ofSource("test", Labels.NONE, List.of(), null, scan);
            held = backup.commit(tree(backup, Map.of("a", notes)), origin, null).id();
        }
        bench.snapshots().setHold(held, new Snapshot.Hold("court", Instant.EPOCH, null));

        assertThat(erase(REQUEST).held().first()).containsExactly(new Places.Place("shop", held, ""));
    }

    @Test
    void aSnapshotsRecordForgetsTheNameAndTheHashes() {
        Progress scan = new Progress();
        scan.problem(ByteString.copyFromUtf8(NAME + "/unreadable"), "It could not be read.");
        Stored<Snapshot> stream;
        Stored<Snapshot> partial;
        try (Backup backup = bench.newBackup()) {
            EntryName name = EntryName.of(NAME);
            stream = backup.commit(
                    backup.treeOfStream(name, write(backup, "", secret)),
                    Origin.ofUpload("test", Labels.NONE, List.of(), new Origin.Idempotency("key", SECRET)),
                    new Snapshot.StreamInfo(name, SECRET, null));
            partial = backup.commit(
                    tree(backup, Map.of("a", notes)),
                    Origin.ofSource("test", Labels.NONE, List.of(), null, scan),
                    null);
        }

        erase(new EraseRequest(null, List.of("SECRET-*")));

        assertThat(markers()).isEmpty();
        assertThat(restore(stream)).isEmpty();
        assertThat(current(partial).origin().partialWarning()).isPresent();
    }

    @Test
    void waitsForABackupThatIsBuildingADeltaOnIt() {
        String clean = text(3, MIB);
        backUp(SHOP, Map.of(PATH, withSecret(clean)));
        Backup running = bench.newBackup();
        TreeWriter.Top top = tree(running, Map.of("copy", clean));
        running.writer().finish();
        AtomicInteger waits = new AtomicInteger();

        try (Eraser eraser = eraserOf(begin(REQUEST))) {
            eraser.rewrite();
            eraser.finish(() -> {
                assertThat(markers()).contains(SECRET);
                if (waits.incrementAndGet() == 2) {
                    backedUp.put(running.commit(top, Workbench.ORIGIN, null), Map.of("copy", clean));
                    running.close();
                }
            });
        }

        assertThat(waits).hasValue(2);
        assertGoneAndAllElseRestores();
    }

    @Test
    void getsItsTurnAmongBackupsThatAlwaysOverlap() {
        backUp(SHOP, Map.of("a", notes, PATH, secret));
        Deque<Runnable> commits = new ArrayDeque<>();
        Runnable startOne = () -> {
            Backup running = bench.newBackup();
            TreeWriter.Top top = tree(running, Map.of("a", notes));
            commits.add(() -> {
                try (running) {
                    backedUp.put(running.commit(top, Workbench.ORIGIN, null), Map.of("a", notes));
                }
            });
        };
        startOne.run();
        AtomicInteger waits = new AtomicInteger();

        try (Eraser eraser = eraserOf(begin(REQUEST))) {
            eraser.rewrite();
            eraser.finish(() -> {
                assertThat(waits.incrementAndGet()).isLessThan(3);
                startOne.run();
                commits.remove().run();
            });
        }

        commits.remove().run();
        assertGoneAndAllElseRestores();
    }

    @Test
    void leavesNoSpareOfWhatItHasRemoved() {
        bench.close();
        bench.front = ParityStore.over(bench.store, true);
        backUp(SHOP, Map.of(PATH, text(5, MIB) + SECRET));
        backUpDeltasSideBySide();
        List<ObjectName> before = Stream.of(ObjectKind.SPARE_PACK, ObjectKind.SNAPSHOT.spare())
                .flatMap(kind -> bench.store.names(kind).stream())
                .toList();

        erase(REQUEST);

        assertGoneAndAllElseRestores();
        assertThat(bench.store.objects.keySet()).doesNotContainAnyElementsOf(before);
        for (ObjectKind kind : ObjectKind.ORIGINALS) {
            assertThat(bench.store.names(kind.spare()))
                    .containsExactlyInAnyOrderElementsOf(bench.store.names(kind).stream()
                            .map(ObjectName::spare)
                            .toList());
        }
    }

    @Test
    void aVerifyBesideItRaisesNoAlarm() {
        for (int night = 0; night < 3; night++) {
            backUp(SHOP, Map.of("a", notes + night, PATH, secret + night));
        }
        Stored<Erasures.Erasure> erasure = begin(REQUEST);
        // The verify has listed the snapshots with their old trees when it asks for the first pack.
        AtomicBoolean erased = new AtomicBoolean();
        bench.store.watcher = (operation, kind) -> {
            if (operation.equals("size") && kind == ObjectKind.PACK && !erased.getAndSet(true)) {
                finish(erasure);
            }
        };
        Progress progress = new Progress();

        new Verification(bench.repository(), Depth.FULL, Instant.EPOCH, progress, (snapshot, path) -> {}).run(null);

        assertThat(progress.problems().first()).isEmpty();
        assertThat(progress.notices().first()).isEmpty();
        assertThat(progress.counts()).containsEntry("damagedSnapshots", 0L);
        assertThat(bench.repository().knownDamage()).isZero();
        assertGoneAndAllElseRestores();
    }

    @Test
    void aReclaimJustBeforeEachRecordTakesNothingThatIsNeeded() {
        backUpDeltasSideBySide();
        AtomicBoolean reclaiming = new AtomicBoolean();
        try (Eraser eraser = eraserOf(begin(REQUEST))) {
            bench.store.watcher = (operation, kind) -> {
                if (operation.equals("put") && kind != ObjectKind.PACK && !reclaiming.getAndSet(true)) {
                    bench.reclaim();
                    reclaiming.set(false);
                }
            };
            eraser.rewrite();
            bench.store.watcher = (operation, kind) -> {};
        }

        assertThat(erase(REQUEST).erased().snapshots()).isEqualTo(2);
        assertGoneAndAllElseRestores();
    }

    @Test
    void staysUnfinishedWhileAPackCannotBeRead() {
        backUp(SHOP, Map.of(PATH, secret));
        purge(backUp(SHOP, Map.of(PATH, text(5, 100_000) + SECRET)));
        ObjectName pack = bench.store.names(ObjectKind.PACK).getFirst();
        bench.loseState();
        bench.store.unreadable.add(pack);

        assertThatThrownBy(() -> erase(REQUEST)).hasMessageContaining("may remain");

        bench.store.unreadable.clear();
        assertThat(erase(REQUEST).erased().paths()).isOne();
        assertGoneAndAllElseRestores();
    }

    @Test
    void resumesAfterACrashAtEveryWriteAndDeletion() {
        backUpForAnotherJobsDelta();
        backUp(SHOP, Map.of("a", notes, PATH, secret));
        begin(REQUEST);
        Map<ObjectName, byte[]> before = Map.copyOf(bench.store.objects);
        // A crash before a read leaves the store as one before the next change does.
        List<Map<ObjectName, byte[]>> crashes = new CopyOnWriteArrayList<>();
        bench.store.watcher = (operation, kind) -> {
            if (operation.equals("put") || operation.equals("delete")) {
                crashes.add(Map.copyOf(bench.store.objects));
            }
        };
        erase(REQUEST);
        assertThat(crashes).hasSizeGreaterThan(20).first().isEqualTo(before);

        for (int i = 0; i < crashes.size(); i++) {
            bench.close();
            bench = new Workbench(folder.resolve("crash" + i), new MemoryStore(), 100 + i);
            bench.store.objects.putAll(crashes.get(i));
            for (Stored<Erasures.Erasure> unfinished : erasures().unfinished()) {
                assertThat(finish(unfinished).erased().paths()).isEqualTo(2);
            }
            assertGoneAndAllElseRestores();
        }
    }

    @Test
    void aRewriteThatLandsAfterASuccessorHasReclaimedStillRestores() {
        Stored<Snapshot> snapshot = backUp(SHOP, Map.of("a", notes, PATH, secret));
        try (Workbench second = new Workbench(folder.resolve("second"), bench.store, 2)) {
            bench.store.watcher = (operation, kind) -> {
                if (operation.equals("put") && kind == ObjectKind.SNAPSHOT) {
                    bench.store.watcher = (later, ofAnyKind) -> {};
                    second.reclaim();
                }
            };
            assertThatThrownBy(() -> erase(REQUEST)).isInstanceOf(ReadOnlyException.class);
        }
        bench.loseState();

        assertThat(restore(snapshot)).isEqualTo(Map.of("a", notes));
        finish(erasures().unfinished().getFirst());
        assertGoneAndAllElseRestores();
    }

    private void backUpDeltasSideBySide() {
        backUp(SHOP, Map.of("a", notes, PATH, text(2, 3000)));
        backUp(SHOP, Map.of("a", notes + "more", PATH, secret));
        assertThat(blocks()).anyMatch(block -> block.isDelta() && block.chunks().size() == 2);
    }

    private void backUpForAnotherJobsDelta() {
        Stored<Snapshot> base = backUp(OTHER, Map.of("file", secret));
        backUp(OTHER, Map.of("file", text(2, 3000)));
        backUp(SHOP, Map.of(PATH, secret));
        purge(base);
        assertThat(blocks()).anyMatch(Block::isDelta);
    }

    private void assertGoneAndAllElseRestores() {
        assertThat(markers()).isEmpty();
        assertThat(erasures().unfinished()).isEmpty();
        backedUp.forEach((snapshot, files) -> {
            Map<String, String> rest = new HashMap<>(files);
            rest.keySet().removeIf(path -> path.startsWith(PATH));
            assertThat(restore(snapshot)).isEqualTo(rest);
        });
    }

    private EraseReceipt erase(EraseRequest request) {
        return finish(begin(request));
    }

    private Stored<Erasures.Erasure> begin(EraseRequest request) {
        return erasures().begin(request, Instant.EPOCH);
    }

    private EraseReceipt finish(Stored<Erasures.Erasure> erasure) {
        try (Eraser eraser = eraserOf(erasure)) {
            eraser.rewrite();
            return eraser.finish(() -> {
                throw new AssertionError("No backup is running.");
            });
        }
    }

    private Eraser eraserOf(Stored<Erasures.Erasure> erasure) {
        return new Eraser(bench.repository(), erasure, Workbench.CLOCK, new Progress());
    }

    private Erasures erasures() {
        return new Erasures(bench.repository().records());
    }

    private List<String> markers() {
        List<String> everything = Plaintext.of(bench.store, Workbench.PASSPHRASE);
        return Stream.of(SECRET, NAME)
                .filter(marker -> everything.stream().anyMatch(text -> text.contains(marker)))
                .toList();
    }

    private List<Block> blocks() {
        return Plaintext.blocks(bench.store, Workbench.PASSPHRASE);
    }

    private Stored<Snapshot> backUp(Snapshot.JobRef job, Map<String, String> files) {
        try (Backup backup = new Backup(bench.repository(), job, true, Workbench.CLOCK)) {
            Stored<Snapshot> snapshot = backup.commit(tree(backup, files), Workbench.ORIGIN, null);
            backedUp.put(snapshot, files);
            return snapshot;
        }
    }

    private void purge(Stored<Snapshot> snapshot) {
        bench.snapshots().purge(snapshot.id());
        backedUp.remove(snapshot);
    }

    private Snapshot current(Stored<Snapshot> snapshot) {
        return bench.snapshots()
                .find(snapshot.value().job().id(), snapshot.id())
                .orElseThrow()
                .value();
    }

    private Map<String, String> restore(Stored<Snapshot> snapshot) {
        Map<String, String> files = new HashMap<>();
        try (ChunkReader reader = bench.repository().newReader()) {
            for (Iterator<Located> all = new Tree(reader, current(snapshot).root()).walk(Selection.ALL);
                    all.hasNext(); ) {
                Located located = all.next();
                if (located.entry().body() instanceof Body.RegularFile file) {
                    ByteArrayOutputStream out = new ByteArrayOutputStream();
                    FileRestore.copy(reader, file.content(), 0, file.content().length(), out);
                    files.put(located.path().toString(), out.toString(ISO_8859_1));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return files;
    }

    private static TreeWriter.Top tree(Backup backup, Map<String, String> files) {
        TreeWriter tree = new TreeWriter(backup.writer());
        new TreeMap<>(files)
                .forEach((path, content) -> tree.add(
                        EntryPath.of(path),
                        backup.streamMetadata(),
                        new Body.RegularFile(write(backup, path, content))));
        return tree.finish();
    }

    private static Span write(Backup backup, String path, String content) {
        ContentWriter writer = new ContentWriter(backup.writer(), EntryPath.of(path));
        writer.write(content.getBytes(ISO_8859_1), 0, content.length());
        return writer.finish();
    }

    private static String withSecret(String text) {
        return new StringBuilder(text).insert(text.length() / 2, SECRET).toString();
    }

    private static String text(int seed, int length) {
        return new String(Samples.rows(seed, length), ISO_8859_1);
    }
}
