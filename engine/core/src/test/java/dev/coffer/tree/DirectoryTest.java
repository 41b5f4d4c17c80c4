package dev.coffer.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.coffer.Samples;
import dev.coffer.WithWorkbench;
import dev.coffer.backup.Backup;
import dev.coffer.error.InvalidInputException;
import dev.coffer.repository.ChunkReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DirectoryTest extends WithWorkbench {
    private static final Metadata PLAIN = Metadata.of(0644, Instant.EPOCH);

    @Test
    void everyTypeAndAttributeComesBack() {
        Metadata odd = new Metadata(
                07777,
                new Metadata.Owner(4_294_967_294L, ByteString.fromHex("ff")),
                new Metadata.Owner(3_000_000, ByteString.copyFromUtf8("staff")),
                Instant.ofEpochSecond(-2, 500_000_001),
                List.of(
                        new Metadata.Xattr(ByteString.copyFromUtf8("user.a"), ByteString.fromHex("00ff0a")),
                        new Metadata.Xattr(ByteString.copyFromUtf8("user.empty"), ByteString.EMPTY)),
                ByteString.fromHex("01"));
        List<Body> bodies = List.of(
                new Body.RegularFile(Span.EMPTY),
                new Body.RegularFile(new Span.Zeros(1L << 40)),
                new Body.Directory(null, Totals.NONE),
                new Body.Symlink(ByteString.fromHex("61e9")),
                new Body.Fifo(),
                new Body.UnixSocket(),
                new Body.Device(true, 8, 1),
                new Body.Device(false, 1, 0));
        List<Entry> entries = IntStream.range(0, bodies.size())
                .mapToObj(i -> new Entry(
                        new EntryName(ByteString.copyFrom(new byte[] {(byte) (0x7c + i)})), odd, bodies.get(i)))
                .toList();

        Written written = write(entries);

        assertThat(written.directory().totals()).isEqualTo(new Totals(1L << 40, 7, 1, 1, 3));
        assertThat(read(written, null)).isEqualTo(entries);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 17, 200, 30_000})
    void listsFromAnyName(int count) {
        List<Entry> entries = files(count);
        Written written = write(entries);

        assertThat(read(written, null)).isEqualTo(entries);
        assertThat(read(written, EntryName.of("zz"))).isEmpty();
        for (int i = 0; i < count; i += 1 + count / 7) {
            assertThat(read(written, entries.get(i).name())).isEqualTo(entries.subList(i, count));
            assertThat(read(written, EntryName.of(entries.get(i).name() + "+")))
                    .isEqualTo(entries.subList(i + 1, count));
        }
    }

    @Test
    void oneChangeOrLookUpTouchesFewPages() {
        List<Entry> entries = new ArrayList<>(files(100_000));
        long whole = write(entries).addedBytes();
        entries.remove(31_337);

        Written changed = write(entries);

        assertThat(changed.addedBytes()).isLessThan(Math.min(16 << 10, whole / 10));
        AtomicInteger reads = bench.store.count("read");
        try (ChunkReader reader = bench.repository().newReader()) {
            assertThat(EntryCursor.find(
                            reader, changed.directory(), entries.get(77_777).name()))
                    .contains(entries.get(77_777));
        }
        assertThat(reads).hasValueLessThanOrEqualTo(3);
    }

    @Test
    void entriesWithTheLargestAttributesFitInPages() {
        Metadata heavy = new Metadata(
                0,
                Metadata.Owner.UNKNOWN,
                Metadata.Owner.UNKNOWN,
                Instant.EPOCH,
                List.of(new Metadata.Xattr(
                        ByteString.copyFromUtf8("a"),
                        ByteString.copyFrom(Samples.noise(1, Metadata.MAX_XATTR_BYTES - 13)))),
                ByteString.EMPTY);
        List<Entry> entries = files(20).stream()
                .map(entry -> new Entry(entry.name(), heavy, entry.body()))
                .toList();

        assertThat(read(write(entries), null)).isEqualTo(entries);
    }

    @ParameterizedTest
    @CsvSource({"./a, a", "b//c/, b/c", "/abs, abs", "., ''", "..., ..."})
    void pathsAreTidied(String given, String tidy) {
        assertThat(EntryPath.parse(ByteString.copyFromUtf8(given))).hasToString(tidy);
    }

    @ParameterizedTest
    @ValueSource(strings = {"../d", "a/..", "a/\0"})
    void pathsCannotLeadOut(String path) {
        assertThatThrownBy(() -> EntryPath.parse(ByteString.copyFromUtf8(path)))
                .isInstanceOf(InvalidInputException.class);
    }

    private record Written(Body.Directory directory, long addedBytes) {}

    private static List<Entry> files(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Entry(
                        EntryName.of("file-%07d".formatted(i)), PLAIN, new Body.RegularFile(new Span.Zeros(i))))
                .toList();
    }

    private Written write(List<Entry> entries) {
        try (Backup backup = bench.newBackup()) {
            DirectoryWriter directory = new DirectoryWriter(backup.writer());
            entries.forEach(directory::add);
            return new Written(directory.finish(), backup.writer().finish());
        }
    }

    private List<Entry> read(Written written, EntryName from) {
        try (ChunkReader reader = bench.repository().newReader()) {
            List<Entry> entries = new ArrayList<>();
            new EntryCursor(reader, written.directory(), from).forEachRemaining(entries::add);
            return entries;
        }
    }
}
