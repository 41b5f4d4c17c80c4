package dev.coffer.index;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.StorageException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The blocks that could not be read. Backups rely on none of them, which is what heals the repository. */
public final class DamagedBlocks {
    private static final Logger LOG = LoggerFactory.getLogger(DamagedBlocks.class);

    private final Database database;
    private final Set<BlockAddress> blocks = ConcurrentHashMap.newKeySet();
    private final AtomicLong findings = new AtomicLong();

    public DamagedBlocks(Database database) {
        this.database = database;
        database.scan(Table.DAMAGED_BLOCKS.key(), (key, value) -> {
            blocks.add(BlockAddress.read(key));
            return true;
        });
    }

    public boolean contains(BlockAddress block) {
        return blocks.contains(block);
    }

    public int count() {
        return blocks.size();
    }

    /** Rises with each new finding, so that what was judged sound before it can be judged again. */
    public long findings() {
        return findings.get();
    }

    public void found(BlockAddress block, String reason) {
        if (blocks.add(block)) {
            findings.incrementAndGet();
            LOG.error("{} Backing the same data up again stores it anew.", reason);
            remember(new Database.Batch().put(Table.DAMAGED_BLOCKS.key(block.bytes())));
        }
    }

    /** A block reads again, as when its disk is back. */
    public void readWell(BlockAddress block) {
        if (blocks.remove(block)) {
            remember(new Database.Batch().delete(Table.DAMAGED_BLOCKS.key(block.bytes())));
        }
    }

    /** The pack has left the store. */
    public void forget(RandomId pack) {
        blocks.stream().filter(block -> block.pack().equals(pack)).forEach(this::readWell);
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
