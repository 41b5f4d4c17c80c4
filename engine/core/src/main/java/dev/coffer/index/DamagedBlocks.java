package dev.coffer.index;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.StorageException;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The blocks that could not be read. Backups rely on none of them, which is what heals the repository. */
public final class DamagedBlocks {
    private static final Logger LOG = LoggerFactory.getLogger(DamagedBlocks.class);

    // Marks on a whole pack have positions in its header, where no block lies.
    private static final int WHOLE_PACK = 0;
    private static final int NEEDS_REPAIR = 1;

    private final Database database;
    private final BiConsumer<BlockAddress, Boolean> listener;
    private final NavigableSet<BlockAddress> blocks = new ConcurrentSkipListSet<>();
    private final AtomicLong findings = new AtomicLong();

    /** The listener hears of each mark that this server sets or takes away. */
    public DamagedBlocks(Database database, BiConsumer<BlockAddress, Boolean> listener) {
        this.database = database;
        this.listener = listener;
        database.scan(Table.DAMAGED_BLOCKS.key(), (key, value) -> {
            blocks.add(BlockAddress.read(key));
            return true;
        });
    }

    public boolean contains(BlockAddress block) {
        return !blocks.isEmpty() && (blocks.contains(block) || containsPack(block.pack()));
    }

    /** Whether all of a pack counts as damaged. A good read of one block does not undo that. */
    public boolean containsPack(RandomId pack) {
        return blocks.contains(new BlockAddress(pack, WHOLE_PACK));
    }

    /** Whether parity hides damage in the pack. Its blocks still count as sound. */
    public boolean needsRepair(RandomId pack) {
        return blocks.contains(new BlockAddress(pack, NEEDS_REPAIR));
    }

    public boolean hasMarks(RandomId pack) {
        return !marksOf(pack).isEmpty();
    }

    /** Those with a mark of their own. */
    public List<BlockAddress> blocksOf(RandomId pack) {
        return marksOf(pack).stream()
                .filter(mark -> mark.position() > NEEDS_REPAIR)
                .toList();
    }

    /** Those with any mark. */
    public List<RandomId> packs() {
        return blocks.stream().map(BlockAddress::pack).distinct().toList();
    }

    public int count() {
        return (int)
                blocks.stream().filter(mark -> mark.position() != NEEDS_REPAIR).count();
    }

    /** Rises with each new finding, so that what was judged sound before it can be judged again. */
    public long findings() {
        return findings.get();
    }

    public void found(BlockAddress block, String reason) {
        if (adopt(block, true)) {
            LOG.error("{} Backing the same data up again stores it anew.", reason);
            listener.accept(block, true);
        }
    }

    /** The pack is gone, or a new server could not index it. */
    public void foundPack(RandomId pack, String reason) {
        found(new BlockAddress(pack, WHOLE_PACK), reason);
    }

    public void packReadsWell(RandomId pack) {
        readWell(new BlockAddress(pack, WHOLE_PACK));
    }

    /** Kept so that every verify looks at the pack until it is mended, and not only one whose sample has it. */
    public void setNeedsRepair(RandomId pack, boolean needed) {
        BlockAddress mark = new BlockAddress(pack, NEEDS_REPAIR);
        if (adopt(mark, needed)) {
            listener.accept(mark, needed);
        }
    }

    /** A block reads again, as when its disk is back. */
    public void readWell(BlockAddress block) {
        if (adopt(block, false)) {
            listener.accept(block, false);
        }
    }

    /** Sets a mark or takes it away, without a word to anyone. Returns whether that has changed anything. */
    public boolean adopt(BlockAddress mark, boolean set) {
        if (!(set ? blocks.add(mark) : blocks.remove(mark))) {
            return false;
        }
        if (set && mark.position() != NEEDS_REPAIR) {
            findings.incrementAndGet();
        }
        byte[] key = Table.DAMAGED_BLOCKS.key(mark.bytes());
        remember(set ? new Database.Batch().put(key) : new Database.Batch().delete(key));
        return true;
    }

    /** The pack has left the store, or is mended. */
    public void forget(RandomId pack) {
        marksOf(pack).forEach(this::readWell);
    }

    private Set<BlockAddress> marksOf(RandomId pack) {
        return blocks.subSet(new BlockAddress(pack, WHOLE_PACK), new BlockAddress(pack, Integer.MAX_VALUE));
    }

    /** A restore must not fail for want of room for a note. */
    private void remember(Database.Batch change) {
        try {
            database.write(change);
        } catch (NoSpaceException | StorageException e) {
            LOG.warn("A block's condition is known only until the next start. {}", e.getMessage());
        }
    }
}
