package dev.coffer.simulation;

import dev.coffer.error.StorageException;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** The one store of a simulation, and the faults that are planned for it. */
final class World {
    /** One call that waits until it is let go. */
    record Delay(CompletableFuture<Void> reached, CompletableFuture<Void> released) {}

    final MemoryStore store = new MemoryStore();
    final AtomicInteger calls = new AtomicInteger();
    volatile int failPerMille;
    /** The numbers of the calls at which the calling server dies. */
    final Set<Integer> crashes = ConcurrentHashMap.newKeySet();

    final Map<Integer, Delay> delays = new ConcurrentHashMap<>();
    /** Set to see the simulation fail: packs reach the disk only after the record that needs them. */
    boolean breaksCommitOrder;

    private final Random random;
    private final Map<ObjectName, Optional<byte[]>> unsynced = new ConcurrentHashMap<>();

    World(long seed) {
        this.random = new Random(seed);
    }

    /** Undoes the writes that crashes have cut short. */
    void losePower() {
        unsynced.forEach((name, before) -> store.objects.compute(name, (same, after) -> before.orElse(null)));
        unsynced.clear();
    }

    /** The store as one server process reaches it. */
    final class Connection implements Store {
        volatile boolean dead;

        @Override
        public void put(ObjectName name, Payload payload) {
            change(name, () -> store.put(name, payload));
            if (breaksCommitOrder && name.kind() == ObjectKind.PACK) {
                unsynced.put(name, Optional.empty());
            }
        }

        @Override
        public void delete(ObjectName name) {
            change(name, () -> store.delete(name));
        }

        @Override
        public byte[] read(ObjectName name, long offset, int maxLength) {
            throwIf(begin());
            return store.read(name, offset, maxLength);
        }

        @Override
        public OptionalLong size(ObjectName name) {
            throwIf(begin());
            return store.size(name);
        }

        @Override
        public void list(ObjectKind kind, Consumer<Listed> visitor) {
            throwIf(begin());
            store.list(kind, visitor);
        }

        @Override
        public void discardUnfinished() {
            throwIf(begin());
            unsynced.clear();
        }

        @Override
        public String location() {
            return "the simulated store";
        }

        /** For a call to etcd, which fails and waits as one to the store does. */
        void carry(Runnable call) {
            boolean fails = begin();
            if (!fails || random.nextBoolean()) {
                call.run();
            }
            throwIf(fails);
        }

        /** A change that fails may have been made all the same. */
        private void change(ObjectName name, Runnable effect) {
            boolean fails = begin();
            Optional<byte[]> before = Optional.ofNullable(store.objects.get(name));
            if (!fails || random.nextBoolean()) {
                effect.run();
                unsynced.compute(name, (same, earlier) -> dead && fails ? before : null);
            }
            throwIf(fails);
        }

        /** Returns whether the call is to fail. */
        private boolean begin() {
            throwIf(dead);
            int call = calls.getAndIncrement();
            Delay delay = delays.remove(call);
            if (delay != null) {
                delay.reached().complete(null);
                delay.released().join();
            }
            if (crashes.remove(call)) {
                dead = true;
            }
            return dead || random.nextInt(1000) < failPerMille;
        }

        private static void throwIf(boolean fails) {
            if (fails) {
                throw new StorageException("A simulated fault.");
            }
        }
    }
}
