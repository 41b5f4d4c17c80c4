package dev.coffer.scratch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Goes through sorted rows, taking together those whose keys begin alike. */
public final class Groups {
    private final Iterator<Sorter.Row> rows;
    private final int prefixBytes;
    private Sorter.@Nullable Row head;

    public Groups(Sorter sorter, int prefixBytes) {
        this.rows = sorter.sorted();
        this.prefixBytes = prefixBytes;
        advance();
    }

    public boolean hasNext() {
        return head != null;
    }

    public List<Sorter.Row> next() {
        List<Sorter.Row> group = new ArrayList<>();
        next(group::add);
        return group;
    }

    /** Passes a group of any size, and gives its first row. */
    public Sorter.Row nextFirst() {
        return next(row -> {});
    }

    /** Passes the groups before a prefix, and tells whether the next has it. */
    public boolean skipTo(byte[] prefix) {
        while (head != null && compare(head.key, prefix) < 0) {
            advance();
        }
        return head != null && compare(head.key, prefix) == 0;
    }

    /** Visits a group of any size, and gives its first row. */
    public Sorter.Row next(Consumer<Sorter.Row> visitor) {
        Sorter.Row first = requireNonNull(head);
        while (head != null && compare(head.key, first.key) == 0) {
            visitor.accept(head);
            advance();
        }
        return first;
    }

    private int compare(byte[] one, byte[] other) {
        return Arrays.compareUnsigned(one, 0, prefixBytes, other, 0, prefixBytes);
    }

    private void advance() {
        head = rows.hasNext() ? rows.next() : null;
    }
}
