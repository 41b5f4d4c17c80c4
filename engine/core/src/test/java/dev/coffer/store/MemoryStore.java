package dev.coffer.store;

import dev.coffer.error.LockedException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A store whose objects a test can reach, and whose calls it can watch or fail. */
public final class MemoryStore implements Store {
    /** Sees each call before it takes effect, and may throw. */
    public interface Watcher {
        void before(String operation, ObjectKind kind);
    }

    public final Map<ObjectName, byte[]> objects = new ConcurrentHashMap<>();
    public final Set<ObjectName> unreadable = ConcurrentHashMap.newKeySet();
    /** For an object, where 4 KiB start that fail each read which touches them, until it is written again. */
    public final Map<ObjectName, Integer> badSectors = new ConcurrentHashMap<>();

    /** The end of each lock, by {@link #now}. A put locks as a bucket does, and anything for {@link #defaultRetention}. */
    public final Map<ObjectName, Instant> locks = new ConcurrentHashMap<>();

    public volatile Instant now = Instant.EPOCH;
    public volatile Duration lockPeriod = Duration.ZERO;
    public volatile boolean defaultRetention;

    public volatile Watcher watcher = (operation, kind) -> {};

    @Override
    public void put(ObjectName name, Payload payload) {
        watcher.before("put", name.kind());
        try (InputStream in = payload.source().open()) {
            byte[] bytes = in.readAllBytes();
            if (bytes.length != payload.size()) {
                throw new EOFException();
            }
            objects.put(name, bytes);
            badSectors.remove(name);
            if (defaultRetention
                    || List.of(ObjectKind.DESCRIPTOR, ObjectKind.PACK, ObjectKind.SNAPSHOT)
                            .contains(name.kind())) {
                lock(name);
            }
        } catch (IOException e) {
            throw new StorageException("Could not write " + name, e);
        }
    }

    @Override
    public byte[] read(ObjectName name, long offset, int maxLength) {
        watcher.before("read", name.kind());
        Integer sector = badSectors.get(name);
        if (unreadable.contains(name) || (sector != null && offset < sector + 4096 && offset + maxLength > sector)) {
            throw new StorageException("Could not read " + name);
        }
        byte[] bytes = objects.get(name);
        if (bytes == null) {
            throw new NotFoundException(name + " is missing.");
        }
        return Arrays.copyOfRange(
                bytes, (int) Math.min(offset, bytes.length), (int) Math.min(offset + maxLength, bytes.length));
    }

    @Override
    public OptionalLong size(ObjectName name) {
        watcher.before("size", name.kind());
        byte[] bytes = objects.get(name);
        return bytes == null ? OptionalLong.empty() : OptionalLong.of(bytes.length);
    }

    @Override
    public void list(ObjectKind kind, Consumer<Listed> visitor) {
        watcher.before("list", kind);
        Map.copyOf(objects).forEach((name, bytes) -> {
            if (name.kind() == kind) {
                visitor.accept(new Listed(name, bytes.length));
            }
        });
    }

    @Override
    public void delete(ObjectName name) {
        watcher.before("delete", name.kind());
        if (lockedUntil(name).isPresent()) {
            throw new LockedException(name + " is locked.");
        }
        objects.remove(name);
    }

    @Override
    public Duration lockPeriod() {
        return lockPeriod;
    }

    @Override
    public void lock(ObjectName name) {
        if (lockPeriod.isPositive()) {
            locks.put(name, now.plus(lockPeriod));
        }
    }

    @Override
    public Optional<Instant> lockedUntil(ObjectName name) {
        return Optional.ofNullable(locks.get(name)).filter(end -> end.isAfter(now) && objects.containsKey(name));
    }

    @Override
    public void discardUnfinished() {}

    @Override
    public String location() {
        return "memory";
    }

    /** Largest first. */
    public List<ObjectName> names(ObjectKind kind) {
        return objects.keySet().stream()
                .filter(name -> name.kind() == kind)
                .sorted(Comparator.comparingInt(name -> -objects.get(name).length))
                .toList();
    }

    public void flipByte(ObjectName name, int position) {
        objects.get(name)[position] ^= 1;
    }

    /** Counts the calls of one operation from now on. */
    public AtomicInteger count(String counted) {
        AtomicInteger calls = new AtomicInteger();
        watcher = (operation, kind) -> calls.addAndGet(operation.equals(counted) ? 1 : 0);
        return calls;
    }
}
