package dev.coffer.repository;

import dev.coffer.coordination.Sharing;
import dev.coffer.crypto.Stretching;
import dev.coffer.error.InvalidInputException;
import dev.coffer.pack.PackWriter;
import dev.coffer.store.Store;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.random.RandomGenerator;

/**
 * How to open a repository.
 *
 * @param stretching for the key slot of a new repository
 * @param random makes keys, salts and ids, on many threads
 * @param cacheBytes how much of the state's disk may hold copies of pages and delta bases; 0 for none
 */
public record RepositoryOptions(
        Store store,
        Path stateFolder,
        String passphrase,
        boolean readOnly,
        long maxObjectBytes,
        Stretching stretching,
        Capacity capacity,
        InstantSource clock,
        RandomGenerator random,
        long cacheBytes,
        Sharing sharing) {
    private static final int LEAST_OBJECT_LIMIT = 1_000_000;

    public RepositoryOptions {
        if (maxObjectBytes < LEAST_OBJECT_LIMIT) {
            throw new InvalidInputException(
                    "The store's maximum object size is %d bytes, and must be 1MB or more.".formatted(maxObjectBytes));
        }
        if (cacheBytes < 0) {
            throw new InvalidInputException(
                    "The cache's size is %d bytes, and must be 0 or more.".formatted(cacheBytes));
        }
    }

    /** For a lone server without a cache. */
    public RepositoryOptions(
            Store store,
            Path stateFolder,
            String passphrase,
            boolean readOnly,
            long maxObjectBytes,
            Stretching stretching,
            Capacity capacity,
            InstantSource clock,
            RandomGenerator random) {
        this(
                store,
                stateFolder,
                passphrase,
                readOnly,
                maxObjectBytes,
                stretching,
                capacity,
                clock,
                random,
                0,
                Sharing.ALONE);
    }

    RepositoryOptions forReplica(Store replica, Path itsState, long itsMaxObjectBytes, long itsCacheBytes) {
        return new RepositoryOptions(
                replica,
                itsState,
                passphrase,
                false,
                itsMaxObjectBytes,
                stretching,
                capacity.ofReplica(),
                clock,
                random,
                itsCacheBytes,
                // Whose a replica is was settled when it was unlocked.
                new Sharing.Alone(true));
    }

    int packBytes() {
        return (int) Math.min(maxObjectBytes, PackWriter.MAX_BYTES);
    }

    @Override
    public String toString() {
        return store.location();
    }
}
