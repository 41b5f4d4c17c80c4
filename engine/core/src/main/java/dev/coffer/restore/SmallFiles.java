package dev.coffer.restore;

import dev.coffer.chunk.ReadAhead;
import dev.coffer.concurrent.Background;
import dev.coffer.files.FileThreads;
import dev.coffer.tree.Entry;
import dev.coffer.tree.Totals;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Hands small files to other threads in batches, since making one costs more than its bytes do. For one thread. */
final class SmallFiles implements AutoCloseable {
    private static final int MAX_BATCH_FILES = 64;
    private static final int MAX_BATCH_BYTES = 768 << 10;
    /** Each stays open until its files are written. */
    private static final int MAX_BATCH_FOLDERS = 8;

    private static final int MAX_BATCHES = 12;

    private record Waiting(TargetFolder target, RestoreStep.Put put, List<ReadAhead.Step<RestoreStep>> parts) {}

    private final EntryWriter writer;
    private final FileThreads threads = new FileThreads("coffer-restore");
    private final Deque<CompletableFuture<?>> running = new ArrayDeque<>();
    private List<Waiting> batch = new ArrayList<>();
    private long batchBytes;
    private int batchFolders;

    SmallFiles(EntryWriter writer) {
        this.writer = writer;
    }

    /** Takes an entry that has at most one part, and that part. */
    void add(TargetFolder target, RestoreStep.Put put, Iterator<ReadAhead.Step<RestoreStep>> steps) {
        Entry entry = put.located().entry();
        List<ReadAhead.Step<RestoreStep>> parts = Totals.of(entry).bytes() > 0 ? List.of(steps.next()) : List.of();
        target.hold();
        if (batch.isEmpty() || !batch.getLast().target().equals(target)) {
            batchFolders++;
        }
        batch.add(new Waiting(target, put, parts));
        parts.forEach(part -> batchBytes += part.chunk().size());
        entry.metadata().xattrs().forEach(xattr -> batchBytes += xattr.value().size());
        if (batch.size() == MAX_BATCH_FILES || batchBytes >= MAX_BATCH_BYTES || batchFolders == MAX_BATCH_FOLDERS) {
            send();
        }
    }

    /** Waits for all, and throws what any has thrown. */
    void finish() {
        send();
        while (!running.isEmpty()) {
            Background.await(running.remove());
        }
    }

    @Override
    public void close() {
        threads.close();
        release(batch);
    }

    private void send() {
        List<Waiting> full = batch;
        batch = new ArrayList<>();
        batchBytes = 0;
        batchFolders = 0;
        running.add(threads.supply(() -> {
            try {
                full.forEach(file ->
                        writer.write(file.target(), file.put(), file.parts().iterator()));
                return true;
            } finally {
                release(full);
            }
        }));
        if (running.size() > MAX_BATCHES) {
            Background.await(running.remove());
        }
    }

    private static void release(List<Waiting> files) {
        files.forEach(file -> file.target().release());
    }
}
