package dev.coffer.repository;

import com.google.protobuf.ByteString;
import dev.coffer.coordination.Coordinator;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.FrozenException;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.error.TooNewException;
import dev.coffer.error.UnavailableException;
import dev.coffer.index.BlockAddress;
import dev.coffer.pack.Block;
import dev.coffer.pack.PackTable;
import dev.coffer.progress.Progress;
import dev.coffer.records.RecordCache;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts the original bytes of damaged objects back. */
public final class Mender {
    private final Packs packs;
    private final RecordCache records;
    private final Coordinator coordinator;

    Mender(Packs packs, RecordCache records, Coordinator coordinator) {
        this.packs = packs;
        this.records = records;
        this.coordinator = coordinator;
    }

    /** A pack that is gone, or beyond what its spare makes up for. */
    public record Loss(ObjectName pack, Extent extent, String why) {}

    /** How much of a pack is lost. */
    public enum Extent {
        GONE,
        UNREADABLE,
        IN_PART
    }

    /**
     * Reads every object, and mends what it can. Each small one that stays damaged or lost is a problem in the progress.
     *
     * @param discard whether to give up the records of which nothing can be read
     * @return the packs that it could not mend, for {@link #settle}
     */
    public List<Loss> mendAll(Progress progress, boolean discard) {
        Pass pass = new Pass(packs.store, progress, discard);
        pass.run();
        return List.copyOf(pass.losses.values());
    }

    /**
     * Gives lost packs up, or makes each a problem in the progress.
     *
     * @param discard whether to give up those of which nothing can be read
     * @param replaced whether all that the snapshots need of them is in other packs by now
     */
    public void settle(List<Loss> losses, Progress progress, boolean discard, boolean replaced) {
        Pass pass = new Pass(packs.store, progress, discard || replaced);
        losses.forEach(loss -> pass.attempt(() -> pass.settle(loss, replaced)));
    }

    private final class Pass {
        private final Store store;
        private final Progress progress;
        private final boolean discard;

        private final Map<ObjectName, Loss> losses = new LinkedHashMap<>();

        Pass(Store store, Progress progress, boolean discard) {
            this.store = store;
            this.progress = progress;
            this.discard = discard;
        }

        void run() {
            attempt(() -> records.writeBack(coordinator, name -> did("mendedObjects", name + " was written again.")));
            for (ObjectKind kind : ObjectKind.ORIGINALS) {
                store.list(kind, listed -> attempt(() -> mend(listed.name())));
            }
            store.list(ObjectKind.SPARE_PACK, spare -> {
                if (packs.index.pack(spare.name().id()).isEmpty()) {
                    attempt(() -> lookFor(spare.name().id()));
                }
            });
            packs.index.forEachPack(pack -> attempt(() -> {
                lookFor(pack);
                clearMarks(pack);
            }));
            if (progress.counts().containsKey("frozenPacks")) {
                progress.notice(
                        ByteString.EMPTY, "Packs in cold storage were not read. Thaw them to have them checked.");
            }
        }

        /** One object's trouble does not stop the rest, unless the store as a whole has gone. */
        private void attempt(Runnable step) {
            progress.throwIfCancelled();
            try {
                step.run();
            } catch (UnavailableException e) {
                throw e;
            } catch (FrozenException e) {
                progress.count("frozenPacks", 1);
            } catch (NoSpaceException | StorageException | TooNewException e) {
                coordinator.confirmWriter();
                problem(e.getMessage());
            }
        }

        private void mend(ObjectName name) {
            progress.count("objects", 1);
            try {
                Store.Mended mended = store.mend(name, object -> {
                    Authenticity.check(name, object, packs.keyring);
                    progress.count("bytes", object.size());
                    coordinator.confirmWriter();
                });
                if (name.kind() == ObjectKind.PACK) {
                    packs.damaged.packReadsWell(name.id());
                    packs.damaged.setNeedsRepair(name.id(), false);
                }
                if (mended == Store.Mended.OBJECT) {
                    did("mendedObjects", name + " was mended from its spare.");
                } else if (mended == Store.Mended.SPARE) {
                    progress.count("writtenSpares", 1);
                }
            } catch (NotFoundException superseded) {
                // If it was lost and not deleted, the index knows, and tells.
                progress.count("objects", -1);
            } catch (DamagedException e) {
                giveUp(name, name + " is beyond mending. " + e.getMessage());
            }
        }

        private void giveUp(ObjectName name, String why) {
            switch (name.kind()) {
                case PACK -> {
                    if (packs.index.pack(name.id()).isEmpty() && !hasTable(name)) {
                        losses.put(name, new Loss(name, Extent.UNREADABLE, why));
                    } else {
                        markUnreadable(name.id());
                        losses.put(name, new Loss(name, Extent.IN_PART, why));
                    }
                }
                case SNAPSHOT, SETTING -> {
                    // Were it a record's newest version, it would have been put back, or that told as a problem.
                    if (records.knows(name)) {
                        progress.notice(ByteString.EMPTY, why + " This server does not need it.");
                    } else {
                        discard(name, "discardedObjects", why);
                    }
                }
                case WRITER -> progress.notice(ByteString.EMPTY, why + " Only its name counts.");
                default -> problem(why + " Put it back from a copy before this server stops.");
            }
        }

        /** The index lacks a pack that was put back, or could not be read, when the store was last listed. */
        private boolean hasTable(ObjectName pack) {
            try {
                var unused = PackTable.read(
                        store, new Store.Listed(pack, store.size(pack).orElse(0)), packs.keyring);
                return true;
            } catch (DamagedException | NotFoundException e) {
                return false;
            }
        }

        private void lookFor(RandomId pack) {
            ObjectName name = ObjectName.pack(pack);
            if (store.size(name).isEmpty() && !packs.pins.isCondemned(pack)) {
                losses.put(name, new Loss(name, Extent.GONE, name + " is gone from the store."));
            }
        }

        private void settle(Loss loss, boolean replaced) {
            String why = loss.why() + (replaced ? " Other packs have all that the snapshots need of it." : "");
            ObjectName pack = loss.pack();
            switch (loss.extent()) {
                case GONE -> {
                    // It may have been put back since.
                    if (store.size(pack).isEmpty() && discard(pack, "forgottenPacks", why)) {
                        packs.remove(pack.id());
                    }
                }
                case UNREADABLE -> {
                    if (!hasTable(pack)) {
                        discard(pack, "discardedObjects", why);
                    }
                }
                case IN_PART -> {
                    if (replaced) {
                        progress.notice(ByteString.EMPTY, why + " The next reclaim removes it.");
                    } else {
                        problem(why + " Verify names what it touches. Back that up again, and reclaim.");
                    }
                }
            }
        }

        private boolean discard(ObjectName name, String counter, String why) {
            if (discard) {
                coordinator.confirmWriter();
                store.delete(name);
                did(counter, why + " It was given up.");
            } else {
                problem(why + " Put it back from a copy, or give it up by a repair with `discard`.");
            }
            return discard;
        }

        /** So that the next backup of their data stores it anew. */
        private void markUnreadable(RandomId pack) {
            for (Block block : packs.index.blocksOf(pack)) {
                try {
                    var unused = packs.payload(new BlockAddress(pack, block.position()), block);
                } catch (DamagedException marked) {
                    progress.count("damagedBlocks", 1);
                }
            }
        }

        /** A block that decodes loses its mark. */
        private void clearMarks(RandomId pack) {
            if (packs.damaged.count() == 0) {
                return;
            }
            try (ChunkReader reader = new ChunkReader(packs)) {
                packs.index.blocksOf(pack).stream()
                        .map(block -> new BlockAddress(pack, block.position()))
                        .filter(packs.damaged::contains)
                        .forEach(block -> progress.count("clearedBlocks", reads(reader, block) ? 1 : 0));
            }
        }

        private static boolean reads(ChunkReader reader, BlockAddress block) {
            try {
                reader.check(block);
                return true;
            } catch (UnavailableException | FrozenException e) {
                throw e;
            } catch (DamagedException | StorageException e) {
                return false;
            }
        }

        private void did(String counter, String what) {
            progress.count(counter, 1);
            progress.notice(ByteString.EMPTY, what);
        }

        private void problem(String what) {
            progress.problem(ByteString.EMPTY, what);
        }
    }
}
