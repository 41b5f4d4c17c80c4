package dev.coffer.repository;

import dev.coffer.coordination.SingleWriter;
import dev.coffer.crypto.Descriptor;
import dev.coffer.crypto.KeyFile;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.SetupException;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import java.util.random.RandomGenerator;

/**
 * A replica has an id of its own, so that neither its objects nor its state can be taken for the primary's. It has the
 * primary's keys and passphrases, so that chunks keep their ids and it opens alone.
 */
final class ReplicaKeys {
    private final KeyKeeper primary;

    ReplicaKeys(KeyKeeper primary) {
        this.primary = primary;
    }

    /**
     * Opens the replica in a store, or makes one in an empty store.
     *
     * @param adopt whether to take a replica that another server has written to last
     */
    Unlocked unlock(Store store, boolean adopt, RandomGenerator random) {
        if (!Repository.existsIn(store)) {
            Unlocked.requireEmpty(store);
            return Unlocked.create(store, primary.slotKey(), contentsFor(RandomId.draw(random)), random);
        }
        RandomId id = idIn(store);
        KeyFile.Contents wanted = contentsFor(id);
        boolean ours = SingleWriter.isFilledBy(primaryId(), store, wanted.keyring());
        if (!ours && !adopt) {
            throw new SetupException(
                    "Another server has written to the replica in %s, and may be relying on it. If that one is stopped for good, run a replicate task with `adopt`."
                            .formatted(store.location()));
        }
        KeyFile file = Unlocked.newestKeyFile(store, id);
        if (file.slots().stream().noneMatch(slot -> slot.id().equals(primary.ownSlot()))) {
            if (!ours) {
                throw new SetupException(
                        "The replica in %s lacks this server's passphrase, so its keys cannot be compared. Start with a passphrase that both have."
                                .formatted(store.location()));
            }
            // The passphrase was changed while the replica was away. It has no keys but those that it got from here.
            KeyFile renewed = KeyFile.seal(wanted, file.generation() + 1, random);
            store.put(renewed.name(), Payload.of(renewed.bytes()));
        }
        Unlocked unlocked = Unlocked.open(store, newest -> primary.slotKey());
        if (!wanted.keyring().includes(unlocked.keyring())) {
            throw new SetupException(
                    "The replica in %s has a sealing key that this repository lacks, so it has had a life of its own. It stays as it is; give the replica an empty store."
                            .formatted(store.location()));
        }
        return unlocked;
    }

    /** Gives a replica the passphrases and sealing keys that the primary has now. */
    void update(KeyKeeper replica, Runnable confirmWriter) {
        KeyFile.Contents has = replica.contents();
        KeyFile.Contents wanted = contentsFor(has.keyring().repository());
        if (!has.passphrases().equals(wanted.passphrases()) || !has.keyring().includes(wanted.keyring())) {
            var unused = replica.change(old -> wanted, confirmWriter);
        }
    }

    private RandomId idIn(Store store) {
        RandomId id = store.readChecked(ObjectName.DESCRIPTOR, 0, Descriptor.MAX_BYTES, object -> {
            if (!Descriptor.isSignedBy(object, primary.contents().keyring())) {
                throw new DamagedException(
                        "%s holds another repository, or a replica whose descriptor is damaged. Give the replica an empty store."
                                .formatted(store.location()));
            }
            return Descriptor.parse(object).id();
        });
        if (id.equals(primaryId())) {
            throw new SetupException(
                    "%s holds this server's own repository, or a plain copy of it. Give the replica an empty store."
                            .formatted(store.location()));
        }
        return id;
    }

    private RandomId primaryId() {
        return primary.contents().keyring().repository();
    }

    private KeyFile.Contents contentsFor(RandomId replica) {
        KeyFile.Contents contents = primary.contents();
        return new KeyFile.Contents(contents.keyring().copyFor(replica), contents.passphrases());
    }
}
