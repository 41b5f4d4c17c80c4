package dev.coffer.parity;

import dev.coffer.error.DamagedException;
import dev.coffer.error.FrozenException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.OptionalLong;

/** The spares in a store. */
record Spares(Store store) {
    /**
     * Empty if there is none.
     *
     * @throws DamagedException if it is there, and of no use
     */
    Optional<Spare> find(ObjectName name) {
        try {
            return Optional.of(Spare.parse(name, store.read(name.spare(), 0, Spare.MAX_BYTES))
                    .orElseThrow(() -> new DamagedException(name + " has a damaged spare.")));
        } catch (NotFoundException e) {
            return Optional.empty();
        }
    }

    /** Empty also if it is damaged or cannot be read. */
    Optional<Spare> usable(ObjectName name) {
        try {
            return find(name);
        } catch (UnavailableException | FrozenException e) {
            throw e;
        } catch (DamagedException | StorageException e) {
            return Optional.empty();
        }
    }

    boolean exists(ObjectName name) {
        return store.size(name.spare()).isPresent();
    }

    /**
     * The size of an object that is lost, if a spare stands in for it. Parity cannot. A damaged copy of a record does,
     * since a record that is not listed would count as one that never was, and so does a spare that cannot be read.
     */
    OptionalLong sizeOfLost(ObjectName name) {
        try {
            return find(name).filter(spare -> spare.layout.isCopy()).stream()
                    .mapToLong(spare -> spare.layout.size())
                    .findAny();
        } catch (DamagedException e) {
            return name.kind() == ObjectKind.PACK ? OptionalLong.empty() : OptionalLong.of(0);
        } catch (UnavailableException | FrozenException e) {
            throw e;
        } catch (StorageException e) {
            return exists(name) ? OptionalLong.of(0) : OptionalLong.empty();
        }
    }

    static Spare encode(ObjectName name, Payload object) {
        if (object.size() > Layout.MAX_OBJECT_BYTES) {
            throw new DamagedException("%s has %d bytes, which no object has.".formatted(name, object.size()));
        }
        try (InputStream in = object.source().open()) {
            return Spare.encode(name, (int) object.size(), in);
        } catch (IOException e) {
            throw new StorageException("Could not read %s for its spare: %s.".formatted(name, e.getMessage()), e);
        }
    }

    /** Never urgent: the room that is kept for freeing space is for what cannot be done without. */
    void put(ObjectName name, Spare spare) {
        store.put(name.spare(), Payload.of(spare.bytes));
        // Another server may have deleted the object meanwhile, and the spare would bring it back.
        if (store.size(name).isEmpty()) {
            store.delete(name.spare());
        }
    }
}
