package dev.coffer.repository;

import dev.coffer.chunk.ChunkKind;
import dev.coffer.chunk.Chunker;
import dev.coffer.pack.Effort;
import java.util.List;

/** One block that is filling, and where it goes when it is full. For one thread at a time. */
final class Lane {
    private final Packs packs;
    private final ChunkReader bases;
    private final PackStream destination;
    private final int blockBytes;
    private final Effort effort = new Effort();
    private OpenBlock block;

    Lane(Packs packs, ChunkReader bases, PackStream destination) {
        this.packs = packs;
        this.bases = bases;
        this.destination = destination;
        // Blocks of pages are small, since looking at one folder decodes a whole block.
        this.blockBytes = destination.kind == ChunkKind.PAGE ? Chunker.MAX_BYTES : packs.blockBytes();
        this.block = new OpenBlock(blockBytes);
    }

    void add(PendingChunk chunk, List<Holdings.Base> chunkBases) {
        if (!block.hasRoomFor(chunk, chunkBases)) {
            send();
        }
        block.add(chunk, chunkBases);
    }

    void send() {
        OpenBlock full = block;
        if (full.bytes() > 0) {
            block = new OpenBlock(blockBytes);
            destination.add(() -> full.encode(bases, packs.codecs, effort));
        }
    }

    int bytes() {
        return block.bytes();
    }
}
