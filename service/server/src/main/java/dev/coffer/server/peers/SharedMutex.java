package dev.coffer.server.peers;

import dev.coffer.concurrent.Mutex;
import dev.coffer.coordination.Coordinator;
import dev.coffer.repository.Repository;
import java.util.function.Supplier;

/** A lock for the threads of all nodes. Its holder sees all that earlier holders have written. */
public final class SharedMutex {
    private final Mutex here = new Mutex();
    private final Coordinator coordinator;
    private final String name;

    public SharedMutex(Repository repository, String name) {
        this.coordinator = repository.coordinator();
        this.name = name;
    }

    public <T> T get(Supplier<T> work) {
        return here.get(() -> coordinator.exclusively(name, work));
    }

    public void run(Runnable work) {
        here.run(() -> coordinator.runExclusively(name, work));
    }
}
