package dev.coffer.parity;

import dev.coffer.error.DamagedException;
import dev.coffer.store.Content;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.util.Arrays;
import java.util.Map;

/**
 * An object as its spare describes it: rebuilt shards from memory, and the others from the store, each by its checksum.
 *
 * @param intact whether the store has just these bytes
 * @param complete whether every bad shard was rebuilt
 */
record Original(
        Store store, ObjectName name, Spare spare, Map<Integer, byte[]> rebuilt, boolean intact, boolean complete) {
    Content content() {
        return new Content(spare.layout.size(), this::read);
    }

    /** @throws DamagedException if the range has a bad shard that was not rebuilt */
    byte[] read(long offset, int maxLength) {
        Layout layout = spare.layout;
        int from = (int) Math.min(offset, layout.size());
        int to = (int) Math.min((long) from + maxLength, layout.size());
        int first = from / layout.shardBytes();
        int end = Math.ceilDiv(to, layout.shardBytes());
        int base = layout.start(first);
        byte[] bytes = new byte[layout.start(end) - base];
        int shard = first;
        while (shard < end) {
            byte[] known = rebuilt.get(shard);
            int next = shard + 1;
            while (known == null && next < end && !rebuilt.containsKey(next)) {
                next++;
            }
            byte[] run = known == null ? stored(shard, next) : known;
            System.arraycopy(run, 0, bytes, layout.start(shard) - base, layout.start(next) - layout.start(shard));
            shard = next;
        }
        return Arrays.copyOfRange(bytes, from - base, to - base);
    }

    private byte[] stored(int first, int end) {
        Layout layout = spare.layout;
        byte[] bytes = store.read(name, layout.start(first), layout.start(end) - layout.start(first));
        for (int shard = first; shard < end; shard++) {
            if (!spare.matches(shard, bytes, layout.start(shard) - layout.start(first))) {
                throw new DamagedException(name + " has more damage than its spare makes up for.");
            }
        }
        return bytes;
    }
}
