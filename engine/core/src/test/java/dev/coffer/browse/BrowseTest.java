package dev.coffer.browse;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.backup.Backup;
import dev.coffer.encoding.RandomId;
import dev.coffer.records.Listing;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Body;
import dev.coffer.tree.Change;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Glob;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Span;
import dev.coffer.tree.TreeWriter;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrowseTest extends WithWorkbench {
    private static final Metadata PLAIN = Metadata.of(0644, Instant.EPOCH);

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aDiffInPagesIsWhatComparingAllPathsGives(long seed) {
        RandomGenerator random = new Random(seed);
        Map<String, Integer> before = new HashMap<>();
        random.ints(5000, 0, 20_000).forEach(n -> before.put("d" + n % 3 + (n % 2 == 0 ? "/" : ".x/") + n, 1));
        Map<String, Integer> after = new HashMap<>(before);
        random.ints(300, 0, 20_000)
                .forEach(n -> after.compute(
                        "d" + n % 3 + "/" + n, (path, size) -> size == null || n % 4 == 0 ? Integer.valueOf(2) : null));
        Snapshot earlier = save(before).value();
        Snapshot later = save(after).value();

        try (ChunkReader reader = bench.repository().newReader()) {
            List<Change> changes = allPages(
                    cursor -> new SnapshotBrowser(reader, later).changesSince(earlier, EntryPath.ROOT, cursor, 7));

            assertThat(changes)
                    .map(Change::path)
                    .isEqualTo(Stream.concat(before.keySet().stream(), after.keySet().stream())
                            .filter(path -> !Objects.equals(before.get(path), after.get(path)))
                            .distinct()
                            .map(EntryPath::of)
                            .sorted()
                            .toList());
        }
    }

    @Test
    void aDiffReadsNoPageThatBothSnapshotsHave() {
        Map<String, Integer> files =
                IntStream.range(0, 150_000).boxed().collect(Collectors.toMap(n -> "big/" + n, n -> 1));
        Snapshot earlier = save(files).value();
        files.put("big/77777", 2);
        Snapshot later = save(files).value();
        AtomicInteger reads = bench.store.count("read");

        try (ChunkReader reader = bench.repository().newReader()) {
            assertThat(new SnapshotBrowser(reader, later)
                            .changesSince(earlier, EntryPath.ROOT, null, 10)
                            .items())
                    .map(Change::path)
                    .containsExactly(EntryPath.of("big/77777"));
        }
        assertThat(reads).hasValueLessThanOrEqualTo(5);
    }

    @Test
    void aFileThatBecameAFolderIsModifiedAndItsContentsAdded() {
        Snapshot earlier = save(Map.of("a", 1)).value();
        Snapshot later = save(Map.of("a/b", 1)).value();

        try (ChunkReader reader = bench.repository().newReader()) {
            assertThat(allPages(cursor ->
                            new SnapshotBrowser(reader, later).changesSince(earlier, EntryPath.ROOT, cursor, 1)))
                    .map(change -> change.path() + " " + (change.before() != null))
                    .containsExactly("a true", "a/b false");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 100})
    void aSearchFindsEachVersionOnceAlsoOfDeletedFiles(int limit) {
        RandomId first = save(Map.of("a/report.txt", 1, "gone/report.old", 1, "other", 1))
                .id();
        save(Map.of("a/report.txt", 2, "other", 1));
        RandomId third =
                save(Map.of("a/report.txt", 2, "b/report.new", 1, "other", 2)).id();

        try (ChunkReader reader = bench.repository().newReader()) {
            History history = new History(reader, bench.snapshots(), Workbench.JOB.id());

            assertThat(allPages(cursor -> history.search(List.of(Glob.of("report.*")), cursor, limit)))
                    .map(found -> found.snapshot().id() + " " + found.located().path())
                    .containsExactly(
                            third + " a/report.txt",
                            third + " b/report.new",
                            first + " a/report.txt",
                            first + " gone/report.old");
            assertThat(allPages(cursor -> history.versions(EntryPath.of("a/report.txt"), cursor, limit)))
                    .map(found -> found.snapshot().id())
                    .containsExactly(third, first);
        }
    }

    @Test
    void aFolderIsListedInPages() {
        Snapshot snapshot = save(IntStream.range(100, 350).boxed().collect(Collectors.toMap(n -> "d/" + n, n -> n)))
                .value();

        try (ChunkReader reader = bench.repository().newReader()) {
            assertThat(allPages(cursor -> new SnapshotBrowser(reader, snapshot)
                            .list(EntryPath.of("d"), ByteString.EMPTY, cursor, 50)))
                    .map(located -> located.path().toString())
                    .isEqualTo(IntStream.range(100, 350).mapToObj(n -> "d/" + n).toList());
        }
    }

    @Test
    void aPrefixFindsItsNamesAmidALargeFolder() {
        Snapshot snapshot = save(IntStream.range(1000, 4000).boxed().collect(Collectors.toMap(n -> "d/" + n, n -> 1)))
                .value();

        try (ChunkReader reader = bench.repository().newReader()) {
            assertThat(allPages(cursor -> new SnapshotBrowser(reader, snapshot)
                            .list(EntryPath.of("d"), ByteString.copyFromUtf8("27"), cursor, 30)))
                    .map(located -> located.path().toString())
                    .isEqualTo(
                            IntStream.range(2700, 2800).mapToObj(n -> "d/" + n).toList());
        }
    }

    @Test
    void jobsShareTheWorkOfAPage() {
        save(Map.of("report", 1));
        List<Snapshot.JobRef> jobs = Stream.concat(
                        IntStream.range(1000, 3000).mapToObj(n -> new Snapshot.JobRef(new RandomId(0, n), "0-" + n)),
                        Stream.of(Workbench.JOB))
                .toList();
        List<Glob> patterns = List.of(Glob.of("report"));

        try (ChunkReader reader = bench.repository().newReader()) {
            Histories histories = new Histories(reader, bench.snapshots(), jobs);
            Listing<Found> first = histories.search(patterns, null, 10);

            assertThat(first.items()).isEmpty();
            assertThat(histories.search(patterns, first.next(), 10).items()).hasSize(1);
        }
    }

    private static <T> List<T> allPages(Function<String, Listing<T>> pages) {
        return Stream.iterate(
                        pages.apply(null),
                        Objects::nonNull,
                        page -> page.next() == null ? null : pages.apply(page.next()))
                .flatMap(page -> page.items().stream())
                .toList();
    }

    /** Each file is a hole of the size given. */
    private Stored<Snapshot> save(Map<String, Integer> files) {
        try (Backup backup = bench.newBackup()) {
            TreeWriter tree = new TreeWriter(backup.writer());
            files.keySet().stream()
                    .map(EntryPath::of)
                    .sorted()
                    .forEach(path ->
                            tree.add(path, PLAIN, new Body.RegularFile(new Span.Zeros(files.get(path.toString())))));
            return backup.commit(tree.finish(), Workbench.ORIGIN, null);
        }
    }
}
