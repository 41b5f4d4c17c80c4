package dev.coffer.exchange;

import com.google.protobuf.UnsafeByteOperations;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.chunk.ReadAhead;
import dev.coffer.error.DamagedException;
import dev.coffer.records.Stored;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Repository;
import dev.coffer.scratch.Lookahead;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Page;
import dev.coffer.wire.Parcel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives a client the chunks of one snapshot, with tickets in place of ids. For one thread. */
public final class TreeOutlet {
    private static final int MAX_PAGES_AHEAD = 1024;
    private static final int MAX_PAGE_BYTES_AHEAD = 1 << 20;

    private final ChunkReader reader;
    private final Tickets tickets;
    private final ChunkId root;

    public TreeOutlet(Repository repository, ChunkReader reader, Stored<Snapshot> snapshot) {
        this.reader = reader;
        this.tickets = new Tickets(repository, snapshot);
        this.root = snapshot.value().root();
    }

    public ChunkId rootTicket() {
        return tickets.issue(ChunkKind.PAGE, root);
    }

    /** A page, and then some of those under it in the order of a walk, which spares a round trip for each. */
    public Iterator<Parcel> pagesFrom(ChunkId ticket) {
        ChunkId wanted = known(ChunkKind.PAGE, ticket).id();
        Deque<ChunkId> coming = new ArrayDeque<>(List.of(wanted));
        return new Lookahead<>() {
            private int pages;
            private int bytes;

            @Override
            protected @Nullable Parcel find() {
                if (coming.isEmpty() || pages++ == MAX_PAGES_AHEAD || bytes >= MAX_PAGE_BYTES_AHEAD) {
                    return null;
                }
                ChunkId id = coming.pop();
                Page page = id.equals(wanted)
                        ? Page.read(reader, id, 0)
                        : reader.unlessLost(() -> Page.read(reader, id, 0)).orElse(null);
                if (page == null) {
                    return null;
                }
                List<ChunkId> under = new ArrayList<>();
                page.forEachLink(under::add, data -> {});
                under.reversed().forEach(coming::push);
                byte[] encoded = page.withIds(tickets::issue).encode();
                bytes += encoded.length;
                return Parcel.of(ChunkKind.PAGE, UnsafeByteOperations.unsafeWrap(encoded))
                        .named(tickets.issue(ChunkKind.PAGE, id));
            }
        };
    }

    /** The data, in the order asked for. */
    public ReadAhead<ChunkRef> data(List<ChunkId> wanted) {
        List<ChunkRef> chunks =
                wanted.stream().map(ticket -> known(ChunkKind.DATA, ticket)).toList();

        return reader.readAhead(chunks.iterator(), Optional::of);
    }

    /** The reader's own message would name the id, and so let a client decrypt any ticket. */
    private ChunkRef known(ChunkKind kind, ChunkId ticket) {
        ChunkId id = tickets.redeem(kind, ticket);
        int length = reader.lengthOf(id);
        if (length == 0) {
            throw new DamagedException(
                    "No readable pack holds a chunk that was asked for. A verify task names what is damaged.");
        }
        return new ChunkRef(id, length);
    }
}
