package dev.coffer.repository;

import dev.coffer.index.DamagedBlocks;
import dev.coffer.pack.Block;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Keeps a backup's duplicate chunks a little longer than it needs them. Reading a delta's base may find a damaged block,
 * and the duplicates near that delta lie in the same block. While they are still here, they can be stored anew.
 */
final class RecentDuplicates {
    /** How far apart two chunks of one block are taken to lie in a later version of their file. */
    private static final int REACH_BYTES = 3 * Block.MAX_BYTES / 2;

    private record Duplicate(long position, long findings, PendingChunk chunk) {}

    private record BaseRead(long position, CompletableFuture<?> ended) {}

    private final DamagedBlocks damaged;
    private final Consumer<PendingChunk> judgeAgain;
    private final Deque<Duplicate> duplicates = new ArrayDeque<>();
    private final Deque<BaseRead> baseReads = new ArrayDeque<>();
    private long position;
    private long bytes;

    RecentDuplicates(DamagedBlocks damaged, Consumer<PendingChunk> judgeAgain) {
        this.damaged = damaged;
        this.judgeAgain = judgeAgain;
    }

    /** Adds a chunk that was judged a duplicate when the count of findings was the one given. */
    void add(PendingChunk chunk, long findings) {
        duplicates.add(new Duplicate(position, findings, chunk));
        bytes += chunk.bytes.length;
    }

    void addBaseRead(CompletableFuture<?> ended) {
        baseReads.add(new BaseRead(position, ended));
    }

    /** Moves on past a chunk of any sort. A base read gets as long again to end, so this seldom waits. */
    void advance(int chunkBytes) {
        position += chunkBytes;
        settle(position - REACH_BYTES, position - 2 * REACH_BYTES);
    }

    void settleAll() {
        settle(position, position);
    }

    long bytes() {
        return bytes;
    }

    private void settle(long readsUpTo, long duplicatesUpTo) {
        while (!baseReads.isEmpty() && baseReads.element().position() <= readsUpTo) {
            baseReads.remove().ended().join();
        }
        while (!duplicates.isEmpty() && duplicates.element().position() <= duplicatesUpTo) {
            Duplicate duplicate = duplicates.remove();
            bytes -= duplicate.chunk().bytes.length;
            if (duplicate.findings() != damaged.findings()) {
                judgeAgain.accept(duplicate.chunk());
            }
        }
    }
}
