package dev.coffer.repository;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.FrozenException;
import dev.coffer.error.NotFoundException;
import dev.coffer.index.BlockAddress;
import dev.coffer.pack.PackTable;
import dev.coffer.progress.Progress;
import dev.coffer.store.ColdUse;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import dev.coffer.store.Warmth;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** Brings the marks of one pack level with what the store gives now. Safe for many threads. */
final class PackCheck {
    private final Packs packs;
    private final ChunkReader reader;
    private final ObjectChecks objects;
    private final Progress progress;
    private final AtomicBoolean toldOfFrozen = new AtomicBoolean();

    PackCheck(Packs packs, ChunkReader reader, ObjectChecks objects, Progress progress) {
        this.packs = packs;
        this.reader = reader;
        this.objects = objects;
        this.progress = progress;
    }

    /** Reads the needed blocks if asked to or if there is cause, and else only the pack's size. */
    void run(RandomId pack, Predicate<BlockAddress> needed, boolean read) {
        progress.throwIfCancelled();
        packs.index.pack(pack).ifPresent(indexed -> {
            Store.Listed expected = new Store.Listed(ObjectName.pack(pack), indexed.size());
            progress.count("packs", 1);
            if (!read && !packs.damaged.hasMarks(pack) && isAtItsSize(expected)) {
                return;
            }
            if (packs.store.coldUse() != ColdUse.NONE && packs.store.warmth(expected.name()) != Warmth.READY) {
                checkFrozen(expected);
                return;
            }
            boolean mendable = objects.examine(expected.name()) == Store.Condition.MENDABLE;
            packs.damaged.setNeedsRepair(pack, mendable);

            if (hasTable(expected)
                    && (mendable ? packs.store.sizeAsWritten(expected.name()).isPresent() : isAtItsSize(expected))) {
                packs.damaged.packReadsWell(pack);
                if (readBlocks(pack, needed)) {
                    progress.count("readPacks", 1);
                } else {
                    countFrozen();
                }
            } else if (!packs.pins.isCondemned(pack) && packs.index.pack(pack).isPresent()) {
                reader.requireStore();
                packs.damaged.foundPack(pack, describeFault(expected));
            }
        });
    }

    /** True also for a pack that has gone, of which nothing can be said. */
    boolean hasTable(Store.Listed pack) {
        try {
            return reader.unlessLost(() -> PackTable.read(packs.store, pack, packs.keyring))
                    .isPresent();
        } catch (NotFoundException e) {
            return true;
        }
    }

    Optional<String> describeLoss(RandomId pack, Predicate<BlockAddress> needed) {
        ObjectName name = ObjectName.pack(pack);
        if (packs.damaged.containsPack(pack)) {
            return packs.index.pack(pack).map(indexed -> describeFault(new Store.Listed(name, indexed.size())));
        }
        long blocks = packs.damaged.blocksOf(pack).stream().filter(needed).count();
        return blocks == 0
                ? Optional.empty()
                : Optional.of("%s has blocks that cannot be read: %d.".formatted(name, blocks));
    }

    private void checkFrozen(Store.Listed expected) {
        countFrozen();
        RandomId pack = expected.name().id();
        try {
            if (isAtItsSize(expected) && hasTable(expected)) {
                packs.damaged.packReadsWell(pack);
            } else if (!packs.pins.isCondemned(pack) && packs.index.pack(pack).isPresent()) {
                packs.damaged.foundPack(pack, describeFault(expected));
            }
        } catch (FrozenException e) {
            progress.notice(
                    ByteString.EMPTY,
                    expected.name()
                            + " has no sound copy of its table under tables/, so a new server must first thaw it.");
        }
    }

    private void countFrozen() {
        progress.count("frozenPacks", 1);
        if (!toldOfFrozen.getAndSet(true)) {
            progress.notice(
                    ByteString.EMPTY,
                    "Packs in cold storage were checked by their size and table only. Thaw them to have their data read.");
        }
    }

    private boolean isAtItsSize(Store.Listed expected) {
        return packs.store.size(expected.name()).equals(OptionalLong.of(expected.size()));
    }

    private String describeFault(Store.Listed expected) {
        OptionalLong size = packs.store.size(expected.name());
        if (size.isEmpty()) {
            return expected.name() + " is gone from the store.";
        }
        return size.getAsLong() == expected.size()
                ? expected.name() + " has no readable table, so a new server would find nothing in it."
                : "%s has %d bytes instead of %d.".formatted(expected.name(), size.getAsLong(), expected.size());
    }

    /** False if some are deltas whose bases are frozen. */
    private boolean readBlocks(RandomId pack, Predicate<BlockAddress> needed) {
        boolean all = true;
        List<BlockAddress> blocks = packs.index.blocksOf(pack).stream()
                .map(block -> new BlockAddress(pack, block.position()))
                .filter(needed)
                .toList();
        for (int from = 0; from < blocks.size(); from += BlockLoader.MAX_BLOCKS_AT_ONCE) {
            progress.throwIfCancelled();
            List<BlockAddress> run =
                    blocks.subList(from, Math.min(blocks.size(), from + BlockLoader.MAX_BLOCKS_AT_ONCE));
            reader.loadAhead(Set.copyOf(run));
            for (BlockAddress block : run) {
                try {
                    readBlock(block);
                } catch (FrozenException e) {
                    all = false;
                }
            }
        }
        return all;
    }

    /** The reader marks what fails. */
    private void readBlock(BlockAddress address) {
        boolean whole = reader.unlessLost(() -> {
                    reader.check(address);
                    return true;
                })
                .isPresent();
        reader.release(address);
        packs.index.block(address).ifPresent(block -> {
            progress.count("readBytes", block.sealedLength());
            // A delta that nothing needs may have outlived its bases. Then its seal is all that can be checked.
            if (!whole
                    && block.isDelta()
                    && reader.unlessLost(() -> reader.readBases(block.bases())).isEmpty()
                    && reader.unlessLost(() -> packs.payload(address, block)).isPresent()) {
                packs.damaged.readWell(address);
            }
        });
    }
}
