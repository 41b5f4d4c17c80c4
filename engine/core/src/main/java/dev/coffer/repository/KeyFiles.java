package dev.coffer.repository;

import dev.coffer.crypto.KeyFile;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.FrozenException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.error.TooNewException;
import dev.coffer.error.UnavailableException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What lies under {@code keys/}: one file, except while the keys change or after that broke off.
 *
 * @param unreadable with the reason for each
 */
record KeyFiles(List<KeyFile> readable, Map<ObjectName, String> unreadable) {
    static final Comparator<KeyFile> BY_AGE = Comparator.comparingLong(KeyFile::generation)
            .thenComparing(file -> file.name().id());
    /** Of more, only the newest are kept in memory. Locks can make many stay, and that must not stop a start. */
    private static final int MAX_FILES = 256;

    private static final int LISTINGS = 3;

    /** A listing can miss both a file that is being replaced and its successor, so an empty one is repeated. */
    static KeyFiles in(Store store, RandomId repository) {
        KeyFiles found = read(store, repository);
        for (int i = 1; i < LISTINGS && found.readable.isEmpty(); i++) {
            found = read(store, repository);
        }
        return found;
    }

    Optional<KeyFile> newest() {
        return readable.stream().max(BY_AGE);
    }

    private static KeyFiles read(Store store, RandomId repository) {
        List<KeyFile> readable = new ArrayList<>();
        Map<ObjectName, String> unreadable = new HashMap<>();
        List<ObjectName> names = new ArrayList<>();
        store.list(ObjectKind.KEY, listed -> names.add(listed.name()));
        for (ObjectName name : names) {
            try {
                KeyFile file = store.readChecked(name, 0, KeyFile.MAX_BYTES, bytes -> new KeyFile(name, bytes));
                // A first start that broke off leaves a file of a repository that never came to be.
                if (file.repository().equals(repository)) {
                    readable.add(file);
                }
                if (readable.size() > MAX_FILES) {
                    readable.remove(Collections.min(readable, BY_AGE));
                }
            } catch (UnavailableException | FrozenException e) {
                throw e;
            } catch (DamagedException | TooNewException | StorageException e) {
                unreadable.put(name, String.valueOf(e.getMessage()));
            } catch (NotFoundException replaced) {
                // Its successor was durable first.
            }
        }
        return new KeyFiles(readable, unreadable);
    }
}
