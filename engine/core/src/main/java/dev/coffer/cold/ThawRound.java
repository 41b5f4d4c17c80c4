package dev.coffer.cold;

import static java.util.Objects.requireNonNull;

import dev.coffer.concurrent.TaskGroup;
import dev.coffer.progress.Progress;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.Store;
import dev.coffer.store.Warmth;
import java.util.concurrent.atomic.AtomicReference;

/** Asks about packs side by side, and adds the answers up. For one thread. */
public final class ThawRound implements AutoCloseable {
    private static final int PACKS_AT_ONCE = 16;

    private final Store store;
    private final boolean asks;
    private final Progress progress;
    private final TaskGroup calls = new TaskGroup(PACKS_AT_ONCE);
    private final AtomicReference<ThawState> state = new AtomicReference<>(ThawState.NOTHING);

    /** @param asks whether it asks for what is frozen to be thawed, or only looks */
    public ThawRound(Store store, boolean asks, Progress progress) {
        this.store = store;
        this.asks = asks;
        this.progress = progress;
    }

    /** Every pack in the store. */
    public static ThawState ofAll(Store store, boolean asks, Progress progress) {
        try (ThawRound round = new ThawRound(store, asks, progress)) {
            store.list(ObjectKind.PACK, round::add);
            return round.finish();
        }
    }

    public void add(Store.Listed pack) {
        progress.throwIfCancelled();
        calls.add(() -> {
            Warmth warmth = asks ? store.thaw(pack.name()) : store.warmth(pack.name());
            state.updateAndGet(sum -> sum.plus(warmth, pack.size()));
        });
    }

    public ThawState finish() {
        calls.finish();
        return requireNonNull(state.get());
    }

    @Override
    public void close() {
        calls.close();
    }
}
