package dev.coffer.replica;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkId;
import dev.coffer.cold.ThawState;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.FrozenException;
import dev.coffer.progress.Progress;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.ChunkWriter;
import dev.coffer.repository.ColdPacks;
import dev.coffer.repository.Repository;
import dev.coffer.repository.Transfer;
import dev.coffer.scratch.SpillMap;
import dev.coffer.snapshot.Snapshots;
import dev.coffer.store.ColdUse;
import dev.coffer.tree.Tree;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Brings back the chunks that a repository's snapshots need and that it has lost, from another with the same keys. */
public final class Refill {
    private static final RandomId NO_JOB = new RandomId(0, 0);

    private final Repository repository;
    private final Progress progress;

    public Refill(Repository repository, Progress progress) {
        this.repository = repository;
        this.progress = progress;
    }

    /** Whether every snapshot, in the trash too, has all its chunks in blocks that are not known to be damaged. */
    public boolean isWhole() {
        try (ChunkWriter writer = repository.newWriter(NO_JOB, false)) {
            return !repository.hasUnreadableRecords() && findLost(writer, lost -> {});
        }
    }

    /** Each round may bring pages that name more of what is lost, or find a block of the source damaged. */
    public void from(Repository source) {
        for (boolean again = true; again; ) {
            long knownDamage = source.knownDamage() + repository.knownDamage();
            try (ChunkWriter writer = repository.newWriter(NO_JOB, false);
                    Transfer transfer = source.transferTo(writer)) {
                ColdPacks cold = source.newColdPacks();
                var unused = findLost(writer, chunk -> {
                    if (transfer.want(chunk)) {
                        cold.need(chunk);
                    }
                });
                requireThawed(source, cold);
                long bytes = transfer.finish(progress);
                progress.count("fetchedBytes", bytes);
                again = bytes > 0 && writer.isUnharmed();
            } catch (DamagedException e) {
                progress.notice(ByteString.EMPTY, e.getMessage());
                again = false;
            }
            again |= source.knownDamage() + repository.knownDamage() > knownDamage;
        }
    }

    private void requireThawed(Repository source, ColdPacks cold) {
        ThawState state = source.coldUse() == ColdUse.NONE ? ThawState.NOTHING : cold.state(true, progress);
        if (!state.isReady()) {
            throw new FrozenException(
                    "What is lost lies in cold storage, and is being thawed. Repair again in some hours. "
                            + state.describe());
        }
    }

    /** Returns whether nothing is lost. */
    private boolean findLost(ChunkWriter writer, Consumer<ChunkId> lost) {
        AtomicBoolean whole = new AtomicBoolean(true);
        Predicate<ChunkId> check = chunk -> {
            progress.throwIfCancelled();
            boolean there = writer.has(chunk);
            if (!there) {
                whole.set(false);
                lost.accept(chunk);
            }
            return there;
        };
        try (ChunkReader reader = repository.newReader();
                SpillMap seenPages = repository.scratch().newMap()) {
            new Snapshots(repository.records()).forAll(snapshot -> {
                try {
                    Tree.forEachChunk(
                            reader,
                            snapshot.value().root(),
                            page -> seenPages.add(page.bytes()) && check.test(page),
                            data -> {
                                var unused = check.test(data);
                            });
                } catch (DamagedException e) {
                    whole.set(false);
                }
            });
        }
        return whole.get();
    }
}
