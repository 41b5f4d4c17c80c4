package dev.coffer.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.error.UnavailableException;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import dev.coffer.tree.Page;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Objects in memory, behind faults that a test lines up. Closing it fails if one of them never fired. */
final class ScriptedRemote implements Remote {
    private static final int PAGE = 1000;

    final MemoryStore memory = new MemoryStore();
    final AtomicInteger calls = new AtomicInteger();
    volatile BooleanSupplier down = () -> false;
    volatile boolean ignoresRanges;
    volatile UnaryOperator<Page> pages = page -> page;

    private record Fault(String operation, Consumer<Payload> act) {}

    private final Queue<Fault> faults = new ConcurrentLinkedQueue<>();

    static UnavailableException busy() {
        return new UnavailableException("It is busy.", null);
    }

    /** Runs before the next such call takes effect. Only a put has a payload. */
    void before(String operation, Consumer<Payload> act) {
        faults.add(new Fault(operation, act));
    }

    void fail(String operation, RuntimeException failure) {
        before(operation, payload -> {
            throw failure;
        });
    }

    @Override
    public void put(ObjectName name, Payload payload) {
        meet("put", payload);
        memory.put(name, payload);
    }

    @Override
    public byte[] read(ObjectName name, long offset, int maxLength) {
        meet("read");
        return memory.read(name, ignoresRanges ? 0 : offset, maxLength);
    }

    @Override
    public OptionalLong size(ObjectName name) {
        meet("size");
        return memory.size(name);
    }

    @Override
    public Page list(ObjectKind kind, @Nullable String cursor) {
        meet(cursor == null ? "list" : "list on");
        List<Store.Listed> all = new ArrayList<>();
        memory.list(kind, all::add);
        all.sort(Comparator.comparing(listed -> listed.name().id()));
        int from = Math.min(all.size(), cursor == null ? 0 : Integer.parseInt(cursor));
        int to = Math.min(all.size(), from + PAGE);
        return pages.apply(new Page(all.subList(from, to), to < all.size() ? List.of("" + to) : List.of()));
    }

    @Override
    public void delete(ObjectName name) {
        meet("delete");
        memory.delete(name);
    }

    @Override
    public String location() {
        return "fake://store";
    }

    @Override
    public void close() {
        assertThat(faults).as("faults that never fired").isEmpty();
    }

    private void meet(String operation) {
        meet(operation, Payload.of(new byte[0]));
    }

    private void meet(String operation, Payload payload) {
        calls.incrementAndGet();
        if (down.getAsBoolean()) {
            throw busy();
        }
        Fault next = faults.peek();
        if (next != null && next.operation().equals(operation) && faults.remove(next)) {
            next.act().accept(payload);
        }
    }
}
