package dev.coffer.remote;

import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import dev.coffer.store.Warmth;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes a store of a protocol's single attempts. */
public final class RemoteStore implements Store {
    private final Remote remote;

    public RemoteStore(Remote remote) {
        this.remote = remote;
    }

    @Override
    public void put(ObjectName name, Payload payload) {
        remote.put(name, payload);
    }

    @Override
    public byte[] read(ObjectName name, long offset, int maxLength) {
        return remote.read(name, offset, maxLength);
    }

    @Override
    public OptionalLong size(ObjectName name) {
        return remote.size(name);
    }

    @Override
    public void list(ObjectKind kind, Consumer<Listed> visitor) {
        list(kind, null, visitor);
    }

    @Override
    public void delete(ObjectName name) {
        remote.delete(name);
    }

    @Override
    public Warmth warmth(ObjectName name) {
        return remote.warmth(name);
    }

    @Override
    public Warmth thaw(ObjectName name) {
        return remote.thaw(name);
    }

    @Override
    public Duration lockPeriod() {
        return remote.lockPeriod();
    }

    @Override
    public void lock(ObjectName name) {
        remote.lock(name);
    }

    @Override
    public Optional<Instant> lockedUntil(ObjectName name) {
        return remote.lockedUntil(name);
    }

    @Override
    public void discardUnfinished() {
        remote.discardUnfinished();
    }

    @Override
    public String location() {
        return remote.location();
    }

    private void list(ObjectKind kind, @Nullable String cursor, Consumer<Listed> visitor) {
        Remote.Page page = remote.list(kind, cursor);
        page.objects().forEach(visitor);
        page.more().forEach(next -> list(kind, next, visitor));
    }
}
