package dev.coffer.cold;

import dev.coffer.error.FrozenException;
import dev.coffer.error.LockedException;
import dev.coffer.error.NotFoundException;
import dev.coffer.store.ColdUse;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import dev.coffer.store.Warmth;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a warm copy of the table of each pack that will freeze, and reads that when the pack is refused. The copy is
 * written before its pack and deleted after it, so no crash leaves a frozen pack without one.
 */
public final class ColdStore implements Store {
    /** With a million packs, 3 in 100 stray tables are overlooked. */
    private static final int PACK_FILTER_BITS = 1 << 25;

    private final Store store;
    private final boolean freezes;
    private volatile @Nullable ColdUse use;

    /** @param freezes whether the store puts payloads with bulk into a class that needs thawing */
    public ColdStore(Store store, boolean freezes) {
        this.store = store;
        this.freezes = freezes;
        this.use = freezes ? ColdUse.ALL_DATA : null;
    }

    /** An urgent pack stays warm, since whoever writes one reads it back before deleting what it replaces. */
    @Override
    public void put(ObjectName name, Payload payload) {
        Payload.Bulk bulk = payload.bulk();
        if (!freezes || bulk == null) {
            store.put(name, payload);
        } else if (payload.urgent()) {
            store.put(name, new Payload(payload.size(), payload.source(), true));
        } else {
            Payload table = Payload.of(WarmTable.encode(name, payload, bulk));
            store.put(WarmTable.of(name), table);
            store.put(name, payload);
            // A server that has started meanwhile took it for a stray one.
            if (store.size(WarmTable.of(name)).isEmpty()) {
                store.put(WarmTable.of(name), table);
            }
        }
    }

    @Override
    public byte[] read(ObjectName name, long offset, int maxLength) {
        try {
            return store.read(name, offset, maxLength);
        } catch (FrozenException e) {
            if (name.kind() != ObjectKind.PACK) {
                throw new FrozenException(e.getMessage()
                        + " Only packs may be frozen: move it to a warm class with the provider's tools.");
            }
            use = freezes ? ColdUse.ALL_DATA : ColdUse.OLD_DATA;
            return WarmTable.read(name, tableOf(name), offset, maxLength)
                    .orElseThrow(() -> new FrozenException(e.getMessage() + " " + FrozenException.REMEDY));
        }
    }

    @Override
    public OptionalLong size(ObjectName name) {
        return store.size(name);
    }

    /** Nothing but the tables tells a reader that an earlier writer froze its packs. */
    @Override
    public ColdUse coldUse() {
        ColdUse known = use;
        if (known == null) {
            AtomicBoolean any = new AtomicBoolean();
            store.list(ObjectKind.TABLE, table -> any.set(true));
            known = any.get() ? ColdUse.OLD_DATA : ColdUse.NONE;
            use = known;
        }
        return known;
    }

    @Override
    public Warmth warmth(ObjectName name) {
        return store.warmth(name);
    }

    @Override
    public Warmth thaw(ObjectName name) {
        return store.thaw(name);
    }

    @Override
    public void list(ObjectKind kind, Consumer<Listed> visitor) {
        store.list(kind, visitor);
    }

    @Override
    public void delete(ObjectName name) {
        store.delete(name);
        if (name.kind() == ObjectKind.PACK && coldUse() != ColdUse.NONE) {
            deleteUnlessLocked(WarmTable.of(name));
        }
    }

    @Override
    public Duration lockPeriod() {
        return store.lockPeriod();
    }

    @Override
    public void lock(ObjectName name) {
        store.lock(name);
        if (name.kind() == ObjectKind.PACK && coldUse() != ColdUse.NONE) {
            try {
                store.lock(WarmTable.of(name));
            } catch (NotFoundException e) {
                // A warm pack has none.
            }
        }
    }

    @Override
    public Optional<Instant> lockedUntil(ObjectName name) {
        return store.lockedUntil(name);
    }

    @Override
    public void discardUnfinished() {
        store.discardUnfinished();
        if (coldUse() != ColdUse.NONE) {
            discardStrayTables();
        }
    }

    @Override
    public String location() {
        return store.location();
    }

    private void discardStrayTables() {
        BitSet packs = new BitSet();
        store.list(ObjectKind.PACK, pack -> packs.set(bit(pack)));
        store.list(ObjectKind.TABLE, table -> {
            if (!packs.get(bit(table))
                    && store.size(ObjectName.pack(table.name().id())).isEmpty()) {
                deleteUnlessLocked(table.name());
            }
        });
    }

    private void deleteUnlessLocked(ObjectName table) {
        try {
            store.delete(table);
        } catch (LockedException e) {
            // It is a stray one now, and a later start tries again.
        }
    }

    private byte[] tableOf(ObjectName pack) {
        try {
            return store.read(WarmTable.of(pack), 0, WarmTable.MAX_BYTES);
        } catch (NotFoundException | FrozenException e) {
            throw new FrozenException(
                    "%s in %s is frozen, and has no warm copy of its table. Thaw it with the provider's tools, or all packs with `coffer recover thaw-all`."
                            .formatted(pack, location()));
        }
    }

    private static int bit(Listed listed) {
        return Math.floorMod(listed.name().id().low(), PACK_FILTER_BITS);
    }
}
