package dev.coffer.repository;

import dev.coffer.concurrent.Mutex;
import dev.coffer.crypto.KeyFile;
import dev.coffer.crypto.KeySlot;
import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.SlotKey;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.LockedException;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.StorageException;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/** Keeps this server's keyring level with the store's key file, and replaces that file. It never goes back. */
final class KeyKeeper {
    private final Store store;
    private final RandomGenerator random;
    private final SlotKey key;
    private final Keyring keyring;
    private final Mutex writing = new Mutex();
    private volatile KeyFile file;
    private volatile KeyFile.Contents contents;
    /** The files that a change has superseded and a lock has kept, with the end of each lock. */
    private final Map<ObjectName, Instant> outdated = new ConcurrentHashMap<>();

    private volatile Set<ObjectName> withRemovedSlots = Set.of();

    /** A put that failed may land yet, so its generation is not used again. */
    private volatile long highestTried;

    KeyKeeper(Store store, Unlocked unlocked, RandomGenerator random) {
        this.store = store;
        this.random = random;
        key = unlocked.key();
        keyring = unlocked.keyring();
        file = unlocked.file();
        contents = unlocked.contents();
        keyring.onUnknownKey(this::catchUp);
    }

    KeyFile.Contents contents() {
        return contents;
    }

    SlotKey slotKey() {
        return key;
    }

    ObjectName fileName() {
        return file.name();
    }

    RandomId ownSlot() {
        return key.slotId();
    }

    /** Takes in a newer key file, and tells what is wrong under {@code keys/}. */
    List<String> catchUp() {
        KeyFile known = file;
        KeyFiles found = KeyFiles.in(store, keyring.repository());
        List<String> damage = new ArrayList<>(found.unreadable().values());
        try {
            found.newest().ifPresent(this::adoptOnceDurable);
        } catch (DamagedException | NoSpaceException | StorageException e) {
            damage.add(String.valueOf(e.getMessage()));
        }
        if (damage.isEmpty()
                && found.readable().stream().allMatch(other -> KeyFiles.BY_AGE.compare(other, known) < 0)) {
            damage.add(
                    known.name()
                            + " is gone from the store, and no server can start without it. Run a repair now, which writes it again.");
        }
        return damage;
    }

    /** Ends a change that broke off, or replaces a key file that is lost or damaged. */
    void settle(Runnable confirmWriter) {
        KeyFiles found = KeyFiles.in(store, keyring.repository());
        if (isUnderstood(found) && !namesIn(found).equals(List.of(file.name()))) {
            change(UnaryOperator.identity(), confirmWriter);
        }
    }

    /**
     * The file is written twice, first unchanged. A displaced server's last put may land at any time, but whoever took
     * over has seen the put before that one, and so ends on a higher generation.
     */
    KeyFile.Contents change(UnaryOperator<KeyFile.Contents> change, Runnable confirmWriter) {
        return writing.get(() -> {
            KeyFiles found = KeyFiles.in(store, keyring.repository());
            found.newest().ifPresent(this::adoptOnceDurable);
            if (!isUnderstood(found)) {
                throw new DamagedException(
                        "The keys stay as they are while a key file is unreadable, since it may be the newest. Run a repair. "
                                + String.join(" ", found.unreadable().values()));
            }
            KeyFile.Contents unchanged = contents;
            KeyFile.Contents changed = change.apply(unchanged);
            List<ObjectName> older = new ArrayList<>(found.unreadable().keySet());
            older.addAll(namesIn(found));
            // Changes that keep failing must not pile files up. Two stay, as the sign that one broke off.
            while (older.size() > 2) {
                delete(older.removeFirst(), confirmWriter);
            }
            older.add(put(unchanged, confirmWriter).name());
            KeyFile written = put(changed, confirmWriter);
            try {
                store.lock(written.name());
                older.forEach(name -> delete(name, confirmWriter));
                noteRemovedSlots(written);
            } finally {
                adopt(written);
            }
            return changed;
        });
    }

    /** Not during a change, which may delete the file. */
    void lock() {
        writing.run(() -> store.lock(file.name()));
    }

    /** Deletes the superseded files whose locks have ended. */
    void clearAway(Runnable confirmWriter) {
        writing.run(() -> List.copyOf(outdated.keySet()).forEach(name -> delete(name, confirmWriter)));
    }

    /** The end of the last lock on a file that a removed passphrase opens. The file goes with the first reclaim after it. */
    Optional<Instant> removedSlotsStayUntil() {
        return withRemovedSlots.stream()
                .map(outdated::get)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder());
    }

    private void noteRemovedSlots(KeyFile current) {
        if (!outdated.isEmpty()) {
            List<RandomId> slots = current.slots().stream().map(KeySlot::id).toList();
            withRemovedSlots = KeyFiles.in(store, keyring.repository()).readable().stream()
                    .filter(old -> !old.slots().stream().map(KeySlot::id).allMatch(slots::contains))
                    .map(KeyFile::name)
                    .collect(Collectors.toSet());
        }
    }

    /** The file that this server has in memory may be unreadable in the store: nothing in it would be lost. */
    private boolean isUnderstood(KeyFiles found) {
        return found.unreadable().keySet().stream().allMatch(file.name()::equals);
    }

    /** Oldest first. */
    private static List<ObjectName> namesIn(KeyFiles found) {
        return found.readable().stream()
                .sorted(KeyFiles.BY_AGE)
                .map(KeyFile::name)
                .toList();
    }

    private KeyFile put(KeyFile.Contents next, Runnable confirmWriter) {
        confirmWriter.run();
        highestTried = Math.max(highestTried, file.generation()) + 1;
        KeyFile sealed = KeyFile.seal(next, highestTried, random);
        // A fault in memory must not replace the only way in.
        var unused = sealed.open(key);
        write(sealed);
        confirmWriter.run();
        return sealed;
    }

    private void write(KeyFile sealed) {
        Payload payload = Payload.of(sealed.bytes());
        store.put(sealed.name(), new Payload(payload.size(), payload.source(), true));
    }

    /** A put of this server's that is under way, or has failed, may show before it would survive a crash. */
    private void adoptOnceDurable(KeyFile found) {
        if (KeyFiles.BY_AGE.compare(found, file) > 0 && found.generation() <= highestTried) {
            writing.run(() -> {
                if (KeyFiles.BY_AGE.compare(found, file) > 0) {
                    write(found);
                }
            });
        }
        adopt(found);
    }

    private void delete(ObjectName name, Runnable confirmWriter) {
        confirmWriter.run();
        try {
            store.delete(name);
            outdated.remove(name);
        } catch (LockedException e) {
            store.lockedUntil(name).ifPresent(end -> outdated.put(name, end));
        }
    }

    private synchronized void adopt(KeyFile newer) {
        if (KeyFiles.BY_AGE.compare(newer, file) > 0) {
            KeyFile.Contents opened = newer.open(key);
            keyring.learn(opened.keyring());
            contents = opened;
            file = newer;
        }
    }
}
