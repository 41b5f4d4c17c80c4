package dev.coffer.client.backup;

import com.google.protobuf.UnsafeByteOperations;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.tree.Page;
import dev.coffer.wire.Parcel;
import dev.coffer.wire.Parcels;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Sends the pages of a tree that the job lacks. It asks from the top down, and sends from the bottom up. */
final class PageSender {
    private static final int NAMES_ASKED_AT_ONCE = 1024;
    private static final int BATCH_BYTES = 2 << 20;

    private final Transfer transfer;
    private final Function<ChunkId, byte[]> pages;
    private final Consumer<ChunkId> lacking;
    private final List<Parcel> batch = new ArrayList<>();
    private int batchBytes;
    private int batchLinks;

    /** Data that the tree names and the job lacks goes to {@code lacking}. */
    PageSender(Transfer transfer, Function<ChunkId, byte[]> pages, Consumer<ChunkId> lacking) {
        this.transfer = transfer;
        this.pages = pages;
        this.lacking = lacking;
    }

    void send(ChunkId top) {
        sendMissing(Set.of(top));
        flush();
    }

    private void sendMissing(Set<ChunkId> names) {
        List<ChunkId> missing = transfer.findMissing(ChunkKind.PAGE, names);
        Set<ChunkId> under = new LinkedHashSet<>();
        for (ChunkId name : missing) {
            Page.decode(pages.apply(name)).forEachLink(under::add, data -> {});
            if (under.size() >= NAMES_ASKED_AT_ONCE) {
                sendMissing(under);
                under.clear();
            }
        }
        if (!under.isEmpty()) {
            sendMissing(under);
        }
        missing.forEach(name -> add(pages.apply(name)));
    }

    /** A batch names no more data than its reply could. */
    private void add(byte[] bytes) {
        Page page = Page.decode(bytes);
        int links =
                page.entries().size() + page.spans().size() + page.branches().size();
        if (batchLinks + links > Parcels.MAX_COUNT || batchBytes > BATCH_BYTES) {
            flush();
        }
        batch.add(Parcel.of(ChunkKind.PAGE, UnsafeByteOperations.unsafeWrap(bytes)));
        batchBytes += bytes.length;
        batchLinks += links;
    }

    private void flush() {
        transfer.prepare(batch).get().forEach(lacking);
        batch.clear();
        batchBytes = 0;
        batchLinks = 0;
    }
}
