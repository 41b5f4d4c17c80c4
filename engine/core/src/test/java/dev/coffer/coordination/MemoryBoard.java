package dev.coffer.coordination;

import dev.coffer.error.OutOfClusterException;
import dev.coffer.error.StorageException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** etcd in memory. No time passes in it: a lease ends when it is revoked, or when a test says so. */
public final class MemoryBoard {
    public static final Duration LEASE = Duration.ofSeconds(10);

    private record Value(String text, Board.Lease lease) {}

    public volatile boolean down;
    private final NavigableMap<String, Value> keys = new TreeMap<>();
    private final Set<Client.Grant> leases = new HashSet<>();
    private long revision;
    private long granted;

    /** As if etcd had started again on an empty disk. */
    public synchronized void wipe() {
        keys.clear();
        leases.clear();
        revision = 0;
    }

    /** All keys and values. */
    public synchronized String text() {
        return keys.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue().text())
                .collect(Collectors.joining("\n"));
    }

    public synchronized void delete(Predicate<String> which) {
        keys.keySet().removeIf(which);
    }

    private synchronized void end(Predicate<Client.Grant> which) {
        for (Client.Grant lease : List.copyOf(leases)) {
            if (which.test(lease)) {
                leases.remove(lease);
                keys.values().removeIf(value -> lease.equals(value.lease()));
                revision++;
            }
        }
    }

    private synchronized Board.Reply apply(String folder, List<Board.Condition> conditions, List<Board.Step> steps) {
        boolean done = conditions.stream().allMatch(condition -> holds(condition, keys.get(folder + condition.key())));
        List<? extends Board.Step> taken = done
                ? steps
                : conditions.stream()
                        .map(condition -> new Board.Read(Board.Range.of(condition.key())))
                        .toList();
        if (taken.stream()
                .anyMatch(step ->
                        step instanceof Board.Put put && put.lease() != null && !leases.contains(put.lease()))) {
            throw new OutOfClusterException("The simulated etcd knows no such lease.");
        }
        NavigableMap<String, String> read = new TreeMap<>();
        for (Board.Step step : taken) {
            switch (step) {
                case Board.Put put -> keys.put(folder + put.key(), new Value(put.value(), put.lease()));
                case Board.Delete delete -> within(folder, delete.keys()).clear();
                case Board.Read range ->
                    within(folder, range.keys())
                            .forEach((key, value) -> read.put(key.substring(folder.length()), value.text()));
            }
        }
        revision += taken.stream().allMatch(Board.Read.class::isInstance) ? 0 : 1;
        return new Board.Reply(done, revision, read);
    }

    private SortedMap<String, Value> within(String folder, Board.Range range) {
        return keys.subMap(folder + range.from(), folder + range.to());
    }

    private static boolean holds(Board.Condition condition, Value value) {
        return condition.present()
                ? value != null
                        && (condition.value() == null || condition.value().equals(value.text()))
                : value == null;
    }

    /** etcd as one node reaches it. */
    public final class Client implements Board {
        private final Consumer<Runnable> network;

        /** The network carries each call, and may delay it, or fail before or after it. */
        public Client(Consumer<Runnable> network) {
            this.network = network;
        }

        /** As when the node has been silent for longer than its lease. Its pins last longer. */
        public void loseLease() {
            end(lease -> equals(lease.owner()) && lease.time.equals(LEASE));
        }

        public void losePins() {
            end(lease -> equals(lease.owner()));
        }

        @Override
        public Lease lease(Duration time) {
            call(() -> {});
            synchronized (MemoryBoard.this) {
                Grant lease = new Grant(++granted, time);
                leases.add(lease);
                return lease;
            }
        }

        @Override
        public Reply run(String folder, List<Condition> conditions, List<Step> steps) {
            AtomicReference<Reply> reply = new AtomicReference<>();
            call(() -> reply.set(apply(folder, conditions, steps)));
            return reply.get();
        }

        @Override
        public void watch(String folder, String key, Runnable listener) {
            throw new UnsupportedOperationException("Tests follow by themselves.");
        }

        private void call(Runnable effect) {
            if (down) {
                throw new OutOfClusterException("The simulated etcd is down.");
            }
            try {
                network.accept(effect);
            } catch (StorageException fault) {
                throw new OutOfClusterException(fault.getMessage());
            }
        }

        private final class Grant implements Lease {
            private final long id;
            private final Duration time;

            Grant(long id, Duration time) {
                this.id = id;
                this.time = time;
            }

            Client owner() {
                return Client.this;
            }

            @Override
            public long id() {
                return id;
            }

            @Override
            public void revoke() {
                end(this::equals);
            }

            /** A node's own lease runs out at once, which is the hardest case for the work that it leaves. */
            @Override
            public void abandon() {
                end(lease -> equals(lease) && time.equals(LEASE));
            }
        }
    }
}
