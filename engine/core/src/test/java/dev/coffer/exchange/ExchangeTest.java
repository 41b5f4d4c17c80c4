package dev.coffer.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.backup.Backup;
import dev.coffer.backup.Exclusions;
import dev.coffer.chunk.ChunkHasher;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.chunk.ReadAhead;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Body;
import dev.coffer.tree.Branch;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryCodec;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Page;
import dev.coffer.tree.Span;
import dev.coffer.tree.Totals;
import dev.coffer.wire.Parcel;
import dev.coffer.wire.Parcels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A client that says what it likes. */
class ExchangeTest extends WithWorkbench {
    private static final Snapshot.JobRef OTHER_JOB = new Snapshot.JobRef(new RandomId(2, 2), "other");
    private static final byte[] SECRET = "what only the first job has".getBytes(UTF_8);
    private static final Span SECRET_SPAN = new Span.Data(ChunkHasher.plainName(SECRET), SECRET.length);
    private static final Metadata METADATA = Metadata.of(0644, Workbench.NOW);
    private static final Totals ONE_FILE = new Totals(SECRET.length, 1, 0, 0, 0);

    private final List<ChunkId> lacking = new ArrayList<>();
    private Backup backup;
    private TreeIntake intake;

    @AfterEach
    void end() {
        if (intake != null) {
            intake.close();
            backup.close();
            intake = null;
        }
    }

    @Test
    void anotherJobsChunkIsAsMissingAsOneThatNobodyHas() {
        bench.backUp(SECRET);
        begin(Workbench.JOB);
        assertThat(intake.has(ChunkKind.DATA, ChunkHasher.plainName(SECRET))).isTrue();
        ChunkId page = put(folderOf(file("a", SECRET_SPAN)));
        commit(page, ONE_FILE);

        begin(OTHER_JOB);
        assertThat(intake.has(ChunkKind.DATA, ChunkHasher.plainName(SECRET))).isFalse();
        assertThat(intake.has(ChunkKind.PAGE, page)).isFalse();
        put(folderOf(file("a", SECRET_SPAN)));
        assertThat(lacking).containsExactly(ChunkHasher.plainName(SECRET));
        assertThatThrownBy(() -> commit(page, ONE_FILE)).isInstanceOf(IncompleteInputException.class);
    }

    @Test
    void aJobLosesItsClaimOnAChunkWithItsLastSnapshot() {
        bench.backUp(SECRET);
        begin(OTHER_JOB);
        putSecret();
        ChunkId page = put(folderOf(file("a", SECRET_SPAN)));
        bench.snapshots().purge(commit(page, ONE_FILE).id());
        end();
        bench.reclaim();

        begin(OTHER_JOB);
        assertThat(intake.has(ChunkKind.DATA, ChunkHasher.plainName(SECRET))).isFalse();
        assertThat(intake.has(ChunkKind.PAGE, page)).isFalse();
    }

    @Test
    void aReclaimSparesWhatAnOpenTransferWasToldThatItHas() {
        begin(Workbench.JOB);
        putSecret();
        ChunkId page = put(folderOf(file("file", SECRET_SPAN)));
        Stored<Snapshot> first = commit(page, ONE_FILE);

        begin(Workbench.JOB);
        assertThat(intake.has(ChunkKind.PAGE, page)).isTrue();
        bench.snapshots().purge(first.id());
        bench.reclaim();

        assertThat(bench.restore(commit(page, ONE_FILE))).isEqualTo(SECRET);
    }

    @Test
    void aPageThatBreaksTheFormatIsRefused() {
        begin(Workbench.JOB);
        putSecret();
        ChunkId folder = put(folderOf(file("b", SECRET_SPAN)));
        ChunkId content = put(new Page(List.of(), List.of(), List.of(SECRET_SPAN, SECRET_SPAN)));
        Map<String, Page> pages = Map.of(
                "not in order", folderOf(file("b", SECRET_SPAN), file("b", SECRET_SPAN)),
                "not that of its chunk", folderOf(file("a", new Span.Data(ChunkHasher.plainName(SECRET), 1))),
                "not that of its page", folderOf(file("a", new Span.Paged(folder, SECRET.length))),
                "totals are not",
                        folderOf(new Entry(EntryName.of("a"), METADATA, new Body.Directory(folder, Totals.NONE))),
                "first entry", new Page(List.of(), List.of(new Branch(EntryName.of("a"), folder)), List.of()),
                "does not name", new Page(List.of(), List.of(new Branch(EntryName.of("a"), content)), List.of()),
                "only one of them", new Page(List.of(file("a", SECRET_SPAN)), List.of(), List.of(SECRET_SPAN)));

        pages.forEach((reason, page) -> assertThatThrownBy(() -> put(page))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(reason));
        assertThatThrownBy(
                        () -> intake.put(Parcel.of(ChunkKind.PAGE, ByteString.copyFromUtf8("no page")), lacking::add))
                .isInstanceOf(InvalidInputException.class);
    }

    @Test
    void aFewPagesCannotStandForAnEndlessTree() {
        begin(Workbench.JOB);
        putSecret();

        assertThatThrownBy(() -> {
                    Span span = SECRET_SPAN;
                    for (int level = 0; level < 4; level++) {
                        span = new Span.Paged(
                                put(new Page(List.of(), List.of(), Collections.nCopies(1000, span))),
                                1000 * span.length());
                    }
                })
                .isInstanceOf(LimitException.class);
    }

    @Test
    void aPathThatAnEraseExcludesIsRefused() {
        new Exclusions(bench.repository().records())
                .add(new Exclusions.Exclusion(Workbench.JOB, List.of("*.key"), Workbench.NOW));
        begin(Workbench.JOB);
        putSecret();

        assertThatThrownBy(() -> commit(put(folderOf(file("a.key", SECRET_SPAN))), ONE_FILE))
                .hasMessageContaining("an erase excludes");
        assertThat(commit(put(folderOf(file("a.txt", SECRET_SPAN))), ONE_FILE)
                        .value()
                        .files())
                .isOne();
    }

    @Test
    void aTicketIsGoodForOneSnapshotAndKind() {
        Stored<Snapshot> secret = bench.backUp(SECRET);
        Stored<Snapshot> other = bench.backUp(new byte[] {1});
        try (ChunkReader reader = bench.repository().newReader()) {
            TreeOutlet outlet = new TreeOutlet(bench.repository(), reader, secret);
            List<ChunkId> tickets = new ArrayList<>();
            outlet.pagesFrom(outlet.rootTicket())
                    .forEachRemaining(page -> Page.decode(page.content().toByteArray())
                            .forEachLink(under -> {}, data -> tickets.add(data.id())));
            try (ReadAhead<ChunkRef> data = outlet.data(tickets)) {
                assertThat(data.next().chunk().toByteArray()).isEqualTo(SECRET);
            }

            TreeOutlet elsewhere = new TreeOutlet(bench.repository(), reader, other);
            ChunkId realId = bench.repository().hasher().id(ChunkKind.DATA, SECRET);
            assertThatThrownBy(() -> elsewhere.data(tickets)).isInstanceOf(DamagedException.class);
            assertThatThrownBy(() -> elsewhere.data(List.of(realId))).isInstanceOf(DamagedException.class);
            assertThatThrownBy(() -> outlet.pagesFrom(tickets.getFirst())).isInstanceOf(DamagedException.class);
        }
        assertThat(bench.repository().knownDamage()).isZero();
    }

    @Test
    void aBatchThatIsCutOrChangedIsRefused() {
        List<Parcel> parcels = List.of(
                Parcel.of(ChunkKind.DATA, ByteString.copyFrom(SECRET)),
                Parcel.naming(ChunkKind.PAGE, ChunkHasher.plainName(SECRET)));
        byte[] body = Parcels.encode(parcels);
        assertThat(Parcels.decode(body)).isEqualTo(parcels);
        assertThat(Parcels.decode(Parcels.encode(List.of()))).isEmpty();

        for (int length = 1; length < body.length; length++) {
            byte[] cut = Arrays.copyOf(body, length);
            assertThatThrownBy(() -> Parcels.decode(cut)).isInstanceOf(InvalidInputException.class);
        }
        body[body.length / 2] ^= 1;
        assertThatThrownBy(() -> Parcels.decode(body)).isInstanceOf(InvalidInputException.class);
    }

    private void begin(Snapshot.JobRef job) {
        end();
        backup = new Backup(bench.repository(), job, true, Workbench.CLOCK);
        intake = new TreeIntake(bench.repository(), job.id(), backup);
    }

    private void putSecret() {
        intake.put(Parcel.of(ChunkKind.DATA, ByteString.copyFrom(SECRET)), lacking::add);
        intake.endBatch();
    }

    private ChunkId put(Page page) {
        intake.put(Parcel.of(ChunkKind.PAGE, ByteString.copyFrom(page.encode())), lacking::add);
        return ChunkHasher.plainName(page.encode());
    }

    private Stored<Snapshot> commit(ChunkId page, Totals totals) {
        byte[] top = EntryCodec.encode(new Entry(EntryName.of("top"), METADATA, new Body.Directory(page, totals)));
        return backup.commit(intake.finish(top), Workbench.ORIGIN, null);
    }

    private static Page folderOf(Entry... entries) {
        return new Page(List.of(entries), List.of(), List.of());
    }

    private static Entry file(String name, Span content) {
        return new Entry(EntryName.of(name), METADATA, new Body.RegularFile(content));
    }
}
