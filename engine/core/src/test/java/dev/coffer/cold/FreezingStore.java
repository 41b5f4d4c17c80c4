package dev.coffer.cold;

import dev.coffer.error.FrozenException;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import dev.coffer.store.Warmth;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Freezes what has bulk, as a cold storage class does. */
public final class FreezingStore implements Store {
    public final Map<ObjectName, Warmth> cold = new ConcurrentHashMap<>();
    public volatile boolean freezes = true;
    private final MemoryStore store;

    public FreezingStore(MemoryStore store) {
        this.store = store;
    }

    /** Ends the thaws that were asked for. */
    public void letHoursPass() {
        cold.values().removeIf(Warmth.THAWING::equals);
    }

    @Override
    public void put(ObjectName name, Payload payload) {
        store.put(name, payload);
        if (freezes && payload.bulk() != null) {
            cold.put(name, Warmth.FROZEN);
        }
    }

    @Override
    public byte[] read(ObjectName name, long offset, int maxLength) {
        if (cold.containsKey(name)) {
            throw new FrozenException(name + " is frozen.");
        }
        return store.read(name, offset, maxLength);
    }

    @Override
    public OptionalLong size(ObjectName name) {
        return store.size(name);
    }

    @Override
    public Warmth warmth(ObjectName name) {
        return cold.getOrDefault(name, Warmth.READY);
    }

    @Override
    public Warmth thaw(ObjectName name) {
        cold.replace(name, Warmth.THAWING);
        return warmth(name);
    }

    @Override
    public void list(ObjectKind kind, Consumer<Listed> visitor) {
        store.list(kind, visitor);
    }

    @Override
    public void delete(ObjectName name) {
        store.delete(name);
        cold.remove(name);
    }

    @Override
    public void discardUnfinished() {}

    @Override
    public String location() {
        return store.location();
    }
}
