package dev.coffer.parity;

import dev.coffer.error.FrozenException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass over an object, which finds the shards that differ from its spare and works out what they were. */
final class Diagnosis {
    private final Store store;
    private final ObjectName name;
    private final Spare spare;
    private final Layout layout;
    private final ReedSolomon code;
    private final BitSet bad = new BitSet();
    private final Map<Integer, byte[]> rebuilt = new HashMap<>();
    private int unreadable;
    private @Nullable StorageException failure;

    private Diagnosis(Store store, ObjectName name, Spare spare) {
        this.store = store;
        this.name = name;
        this.spare = spare;
        this.layout = spare.layout;
        this.code = new ReedSolomon(layout.rowBytes());
    }

    /** @throws StorageException if reads fail for more than the spare makes up for, which says nothing about the object */
    static Original of(Store store, ObjectName name, Spare spare) {
        return new Diagnosis(store, name, spare).run();
    }

    private Original run() {
        OptionalLong size = store.size(name);
        for (int first = 0; first < layout.shards(); first += layout.stripes()) {
            byte[] row = new byte[layout.rowBytes()];
            int end = Math.min(first + layout.stripes(), layout.shards());
            bad.set(first, end);
            if (size.isPresent()) {
                readInto(row, first, end);
            }
            code.add(row, row.length);
        }
        for (int stripe = 0; stripe < layout.stripes(); stripe++) {
            rebuild(stripe);
        }
        boolean complete = rebuilt.size() == bad.cardinality();
        if (!complete && failure != null) {
            throw failure;
        }
        boolean intact = bad.isEmpty() && size.equals(OptionalLong.of(layout.size()));
        return new Original(store, name, spare, rebuilt, intact, complete);
    }

    /** Bad shards stay zeros. A range that cannot be read is halved, until the bad sector is found. */
    private void readInto(byte[] row, int first, int end) {
        try {
            byte[] bytes = store.read(name, layout.start(first), layout.start(end) - layout.start(first));
            for (int shard = first; shard < end; shard++) {
                int at = layout.start(shard) - layout.start(first);
                if (spare.matches(shard, bytes, at)) {
                    System.arraycopy(bytes, at, row, layout.start(shard) % row.length, layout.length(shard));
                    bad.clear(shard);
                }
            }
        } catch (UnavailableException | FrozenException e) {
            throw e;
        } catch (StorageException e) {
            if (end - first > 1) {
                readInto(row, first, (first + end) / 2);
                readInto(row, (first + end) / 2, end);
            } else if (++unreadable > layout.parityShards()) {
                throw e;
            } else {
                failure = e;
            }
        }
    }

    /** What the stored parity differs by from that of the good shards is the parity of the bad ones. */
    private void rebuild(int stripe) {
        int[] lost = IntStream.iterate(stripe, shard -> shard < layout.shards(), shard -> shard + layout.stripes())
                .filter(bad::get)
                .toArray();
        if (lost.length == 0) {
            return;
        }
        Optional<byte[]> p = spare.parity(0, stripe).map(stored -> ReedSolomon.sum(stored, shardOf(code.p, stripe)));
        Optional<byte[]> q = spare.parity(1, stripe).map(stored -> ReedSolomon.sum(stored, shardOf(code.q, stripe)));
        if (lost.length == 1) {
            p.or(() -> q.map(sum -> ReedSolomon.over(sum, weight(lost[0])))).ifPresent(bytes -> accept(lost[0], bytes));
        } else if (lost.length == 2 && p.isPresent() && q.isPresent()) {
            byte[] first = ReedSolomon.over(
                    ReedSolomon.sum(q.get(), ReedSolomon.times(p.get(), weight(lost[1]))),
                    weight(lost[0]) ^ weight(lost[1]));
            accept(lost[0], first);
            accept(lost[1], ReedSolomon.sum(p.get(), first));
        }
    }

    private void accept(int shard, byte[] bytes) {
        if (spare.matches(shard, bytes, 0)) {
            rebuilt.put(shard, bytes);
        }
    }

    private int weight(int shard) {
        return code.weight(shard / layout.stripes());
    }

    private byte[] shardOf(byte[] row, int stripe) {
        return Arrays.copyOfRange(row, stripe * layout.shardBytes(), (stripe + 1) * layout.shardBytes());
    }
}
