package dev.coffer.repository;

import dev.coffer.chunk.ChunkRef;
import dev.coffer.chunk.ReadAhead;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Function;

/**
 * Passes a plan on, having looked some way ahead in it and asked the store for what is coming. Blocks wait sealed, which
 * is small, so this reaches further than {@link ReadAhead} can and hides a distant store's latency. For one thread.
 */
final class Prefetch<T> implements ReadAhead.Plan<T> {
    private static final int STRETCH_STEPS = 1024;

    /** A stretch, and how many steps of the plan there are up to its end. */
    private record Begun(Stretch stretch, long end) {}

    private final Packs packs;
    private final BlockLoader loader;
    private final Iterator<T> plan;
    private final Function<T, Optional<ChunkRef>> need;
    private final Deque<T> planned = new ArrayDeque<>();
    private final Deque<Begun> stretches = new ArrayDeque<>();
    private long stepsTaken;
    private long stepsDone;

    Prefetch(Packs packs, BlockLoader loader, Iterator<T> plan, Function<T, Optional<ChunkRef>> need) {
        this.packs = packs;
        this.loader = loader;
        this.plan = plan;
        this.need = need;
    }

    @Override
    public boolean hasNext() {
        return !planned.isEmpty() || plan.hasNext();
    }

    @Override
    public T next() {
        while (stretches.size() < packs.stretchesEach && plan.hasNext() && packs.stretchesAhead.tryAcquire()) {
            planStretch();
        }
        return planned.isEmpty() ? take() : planned.remove();
    }

    @Override
    public void done(int steps) {
        stepsDone += steps;
        while (!stretches.isEmpty() && stretches.element().end() <= stepsDone) {
            try (Stretch passed = stretches.remove().stretch()) {
                passed.release(block ->
                        stretches.stream().anyMatch(later -> later.stretch().needs(block)));
            }
        }
    }

    @Override
    public void close() {
        stretches.forEach(begun -> begun.stretch().close());
        stretches.clear();
    }

    private void planStretch() {
        Stretch stretch = new Stretch(packs, loader);
        try {
            for (int steps = 0; steps < STRETCH_STEPS && !stretch.isFull() && plan.hasNext(); steps++) {
                planned.add(take());
                need.apply(planned.getLast()).map(ChunkRef::id).ifPresent(stretch::add);
            }
            stretch.beginReading();
        } finally {
            stretches.add(new Begun(stretch, stepsTaken));
        }
    }

    private T take() {
        stepsTaken++;
        return plan.next();
    }
}
