package dev.coffer.repository;

import dev.coffer.concurrent.Mutex;
import dev.coffer.coordination.Cluster;
import dev.coffer.coordination.Coordinator;
import dev.coffer.coordination.Member;
import dev.coffer.coordination.Roster;
import dev.coffer.crypto.KeyFile;
import dev.coffer.crypto.KeyedHash;
import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.Passphrase;
import dev.coffer.crypto.SlotKey;
import dev.coffer.encoding.RandomId;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.ConflictException;
import dev.coffer.error.LimitException;
import dev.coffer.error.NotFoundException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The passphrases and sealing keys of a repository. A change that returns is durable. One that throws may still show,
 * but only whole. Safe for many threads.
 */
public final class Keys {
    /** They all fit in a key file, beside the most passphrases with the longest names. */
    private static final int MAX_SEALING_KEYS = 1000;

    private final RepositoryOptions options;
    private final KeyKeeper keeper;
    private final Coordinator coordinator;
    private final CatchUp catchUp;
    private final Mutex changing = new Mutex();

    Keys(RepositoryOptions options, KeyKeeper keeper, Coordinator coordinator, CatchUp catchUp) {
        this.options = options;
        this.keeper = keeper;
        this.coordinator = coordinator;
        this.catchUp = catchUp;
    }

    /** Oldest first. It does not ask the store. */
    public List<Passphrase> passphrases() {
        return keeper.contents().passphrases();
    }

    /** The slot of the passphrase that this server was started with. */
    public RandomId inUse() {
        return keeper.ownSlot();
    }

    /** Slow: it stretches the text once for each passphrase. One that was there twice would outlive its removal. */
    public Passphrase add(String name, String text) {
        String owner = Passphrase.checkName(name);
        String secret = Passphrase.checkText(text);
        return change(old -> {
                    if (old.passphrases().size() >= KeyFile.MAX_SLOTS) {
                        throw new LimitException(
                                "A repository may have " + KeyFile.MAX_SLOTS + " passphrases. Remove one first.");
                    }
                    options.stretching().requireMemory();
                    for (Passphrase known : old.passphrases()) {
                        if (known.name().equals(owner)) {
                            throw new ConflictException(
                                    "There is a passphrase named " + Spelling.quote(owner) + ". Choose another name.");
                        }
                        if (known.slot().unlock(secret).isPresent()) {
                            throw new ConflictException(
                                    "That passphrase opens the repository already. Choose another.");
                        }
                    }
                    SlotKey key = new SlotKey(RandomId.draw(options.random()), options.stretching(), secret);
                    Passphrase added = new Passphrase(
                            key.slotFor(old.keyring()),
                            owner,
                            options.clock().instant().truncatedTo(ChronoUnit.SECONDS));
                    return new KeyFile.Contents(
                            old.keyring(),
                            Stream.concat(old.passphrases().stream(), Stream.of(added))
                                    .toList());
                })
                .passphrases()
                .getLast();
    }

    /** The one in use stays, so there is always one that is known to work. */
    public void remove(RandomId slot) {
        change(old -> {
            if (slot.equals(inUse())) {
                throw new ConflictException(
                        "This server was started with that passphrase. Add another, restart with it, and remove this one then.");
            }
            if (coordinator instanceof Cluster cluster) {
                refuseIfInUse(slot, cluster.membership().rosterNow());
            }
            List<Passphrase> left = old.passphrases().stream()
                    .filter(passphrase -> !passphrase.slot().id().equals(slot))
                    .toList();
            if (left.size() == old.passphrases().size()) {
                throw new NotFoundException("There is no passphrase " + slot + ".");
            }
            return new KeyFile.Contents(old.keyring(), left);
        });
    }

    /** Present while a lock keeps an older key file in the store, which a removed passphrase opens. */
    public Optional<Instant> removedStayUntil() {
        return keeper.removedSlotsStayUntil();
    }

    /** Seals each object that is begun from now on with a new key. */
    public void rotate() {
        change(old -> {
            Keyring keyring = old.keyring();
            if (keyring.sealingKey() >= MAX_SEALING_KEYS) {
                throw new LimitException("A repository may have " + MAX_SEALING_KEYS + " sealing keys.");
            }
            return new KeyFile.Contents(keyring.rotated(options.random()), old.passphrases());
        });
    }

    /** For signing what a removed passphrase must not forge. It changes with each rotation, so ask each time. */
    public KeyedHash currentHashFor(String purpose) {
        return keeper.contents().keyring().currentHashFor(purpose);
    }

    private KeyFile.Contents change(UnaryOperator<KeyFile.Contents> change) {
        coordinator.confirmWriter();
        return changing.get(() -> catchUp.changingKeys(() -> keeper.change(change, coordinator::confirmWriter)));
    }

    private static void refuseIfInUse(RandomId slot, Roster nodes) {
        for (Member node : nodes.members()) {
            if (node.slot().equals(slot)) {
                throw new ConflictException(
                        "The node %s was started with that passphrase. Restart it with another, and remove this one then."
                                .formatted(node.name()));
            }
        }
    }
}
