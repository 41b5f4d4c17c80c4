package dev.coffer.scratch;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** An iterator made from one method that finds the next item. */
public abstract class Lookahead<T> implements Iterator<T> {
    private @Nullable T found;

    /** The next item, or null from the end on. */
    protected abstract @Nullable T find();

    /** The item that {@link #next} will give, or null at the end. */
    public final @Nullable T peek() {
        if (found == null) {
            found = find();
        }
        return found;
    }

    /** Whether an item has been found that {@link #next} has not given yet. */
    public final boolean isHolding() {
        return found != null;
    }

    @Override
    public final boolean hasNext() {
        return peek() != null;
    }

    @Override
    public final T next() {
        T item = peek();
        if (item == null) {
            throw new NoSuchElementException();
        }
        found = null;
        return item;
    }
}
