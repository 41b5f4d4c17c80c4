package dev.coffer.scratch;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/** Sorts any number of rows by the bytes of their keys. Rows with one key keep their order. For one thread. */
public final class Sorter implements AutoCloseable {
    /** Each run that is being merged holds a frame in memory. */
    private static final int MAX_RUNS_MERGED = 128;

    private static final int ROW_OVERHEAD_BYTES = 96;
    private static final Comparator<Row> BY_KEY = (a, b) -> Arrays.compareUnsigned(a.key, b.key);

    /** A key and its value. Neither may be changed. */
    public static final class Row {
        public final byte[] key;
        public final byte[] value;

        Row(byte[] key, byte[] value) {
            this.key = key;
            this.value = value;
        }

        private static Row decode(byte[] item) {
            int keyEnd = Integer.BYTES + ByteBuffer.wrap(item).getInt();
            return new Row(
                    Arrays.copyOfRange(item, Integer.BYTES, keyEnd), Arrays.copyOfRange(item, keyEnd, item.length));
        }

        private byte[] encode() {
            return ByteBuffer.allocate(Integer.BYTES + key.length + value.length)
                    .putInt(key.length)
                    .put(key)
                    .put(value)
                    .array();
        }
    }

    private record Run(long from, long to) {}

    private record Head(Row row, int run, Iterator<byte[]> rest) {}

    private final Scratch scratch;
    private final Allowance allowance;
    private List<Row> rows = new ArrayList<>();
    private List<Run> runs = new ArrayList<>();
    private Spool spool;

    Sorter(Scratch scratch, Allowance allowance) {
        this.scratch = scratch;
        this.allowance = allowance;
        this.spool = scratch.newSpool();
    }

    public void add(byte[] key, byte[] value) {
        rows.add(new Row(key, value));
        if (!allowance.grow(key.length + value.length + ROW_OVERHEAD_BYTES)) {
            spill();
        }
    }

    /** The rows so far. Adding more ends this iterator's use, and the next one has those too. */
    public Iterator<Row> sorted() {
        if (runs.isEmpty()) {
            rows.sort(BY_KEY);
            return rows.iterator();
        }
        spill();
        while (runs.size() > MAX_RUNS_MERGED) {
            mergeIntoFewerRuns();
        }
        return merge(spool, runs);
    }

    @Override
    public void close() {
        rows = List.of();
        allowance.release();
        spool.close();
    }

    private void spill() {
        rows.sort(BY_KEY);
        writeRun(rows.iterator());
        rows = new ArrayList<>();
        allowance.release();
    }

    private void writeRun(Iterator<Row> sorted) {
        long from = spool.end();
        sorted.forEachRemaining(row -> spool.append(row.encode()));
        runs.add(new Run(from, spool.end()));
    }

    private void mergeIntoFewerRuns() {
        List<Run> many = runs;
        try (Spool old = spool) {
            spool = scratch.newSpool();
            runs = new ArrayList<>();
            for (int first = 0; first < many.size(); first += MAX_RUNS_MERGED) {
                writeRun(merge(old, many.subList(first, Math.min(many.size(), first + MAX_RUNS_MERGED))));
            }
        }
    }

    private static Iterator<Row> merge(Spool spool, List<Run> runs) {
        Queue<Head> heads =
                new PriorityQueue<>(Comparator.comparing(Head::row, BY_KEY).thenComparingInt(Head::run));
        for (int run = 0; run < runs.size(); run++) {
            offerNext(
                    heads, run, spool.items(runs.get(run).from(), runs.get(run).to()));
        }
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return !heads.isEmpty();
            }

            @Override
            public Row next() {
                Head head = heads.remove();
                offerNext(heads, head.run(), head.rest());
                return head.row();
            }
        };
    }

    private static void offerNext(Queue<Head> heads, int run, Iterator<byte[]> items) {
        if (items.hasNext()) {
            heads.add(new Head(Row.decode(items.next()), run, items));
        }
    }
}
