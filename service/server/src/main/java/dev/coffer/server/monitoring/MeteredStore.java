package dev.coffer.server.monitoring;

import dev.coffer.remote.Traffic;
import dev.coffer.store.DirectoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** Gives a folder the metrics and the bandwidth limits that a remote store has. */
public final class MeteredStore implements Store {
    private final DirectoryStore store;
    private final Traffic traffic;

    public MeteredStore(DirectoryStore store, Traffic traffic) {
        this.store = store;
        this.traffic = traffic;
    }

    @Override
    public void put(ObjectName name, Payload payload) {
        run("put", () -> store.put(name, traffic.sending(payload)));
    }

    @Override
    public byte[] read(ObjectName name, long offset, int maxLength) {
        return traffic.received(traffic.call("read", () -> store.read(name, offset, maxLength)));
    }

    @Override
    public OptionalLong size(ObjectName name) {
        return traffic.call("size", () -> store.size(name));
    }

    @Override
    public void list(ObjectKind kind, Consumer<Listed> visitor) {
        run("list", () -> store.list(kind, visitor));
    }

    @Override
    public void delete(ObjectName name) {
        run("delete", () -> store.delete(name));
    }

    @Override
    public void discardUnfinished() {
        run("discard", store::discardUnfinished);
    }

    @Override
    public String location() {
        return store.location();
    }

    private void run(String operation, Runnable call) {
        traffic.call(operation, () -> {
            call.run();
            return true;
        });
    }
}
