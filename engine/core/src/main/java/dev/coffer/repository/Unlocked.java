package dev.coffer.repository;

import dev.coffer.crypto.Descriptor;
import dev.coffer.crypto.KeyFile;
import dev.coffer.crypto.KeySlot;
import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.Passphrase;
import dev.coffer.crypto.SlotKey;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.SetupException;
import dev.coffer.error.TooNewException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** A repository's descriptor and keys, once the passphrase has opened them. */
record Unlocked(Descriptor descriptor, SlotKey key, KeyFile file, KeyFile.Contents contents) {
    private static final Set<String> KNOWN_FEATURES = Set.of();

    static Unlocked openOrCreate(RepositoryOptions options) {
        if (Repository.existsIn(options.store())) {
            return open(options.store(), options.passphrase());
        }
        if (options.readOnly()) {
            throw new SetupException(
                    "There is no repository in " + options.store().location() + ", and a read-only server makes none.");
        }
        return create(options);
    }

    static Unlocked open(Store store, String passphrase) {
        // Argon2 runs once, also if the descriptor's spare is tried.
        Map<RandomId, SlotKey> stretched = new HashMap<>();
        return open(
                store,
                file -> stretched.computeIfAbsent(file.repository(), id -> unlockAnySlot(store, file, passphrase)));
    }

    static Unlocked open(Store store, Function<KeyFile, SlotKey> unlock) {
        // Only the keys can tell a garbled descriptor from its spare, so all of this is the check.
        return store.readChecked(ObjectName.DESCRIPTOR, 0, Descriptor.MAX_BYTES, object -> {
            Descriptor descriptor = Descriptor.parse(object);
            KeyFile file = newestKeyFile(store, descriptor.id());
            SlotKey key = unlock.apply(file);
            KeyFile.Contents contents = file.open(key);
            Descriptor.verify(object, contents.keyring());
            return new Unlocked(readable(descriptor), key, file, contents);
        });
    }

    Keyring keyring() {
        return contents.keyring();
    }

    private static Descriptor readable(Descriptor descriptor) {
        List<String> unknown = unknown(descriptor.readFeatures());
        if (!unknown.isEmpty()) {
            throw new TooNewException(
                    "Reading this repository needs " + unknown + ", which this release lacks. Upgrade Coffer.");
        }
        return descriptor;
    }

    static void requireEmpty(Store store) {
        for (ObjectKind kind : List.of(ObjectKind.WRITER, ObjectKind.SETTING, ObjectKind.SNAPSHOT, ObjectKind.PACK)) {
            store.list(kind, listed -> {
                throw new SetupException(
                        "%s holds %s but no descriptor, so it is a damaged repository, not an empty store. Put `descriptor` back from a copy."
                                .formatted(store.location(), listed.name()));
            });
        }
    }

    private static Unlocked create(RepositoryOptions options) {
        requireEmpty(options.store());
        Keyring keyring = Keyring.draw(options.random());
        SlotKey key = new SlotKey(RandomId.draw(options.random()), options.stretching(), options.passphrase());
        KeyFile.Contents contents = new KeyFile.Contents(
                keyring,
                List.of(new Passphrase(
                        key.slotFor(keyring), "", options.clock().instant().truncatedTo(ChronoUnit.SECONDS))));
        return create(options.store(), key, contents, options.random());
    }

    /** The descriptor comes last, so a crash on the way leaves a store that still counts as empty. */
    static Unlocked create(Store store, SlotKey key, KeyFile.Contents contents, RandomGenerator random) {
        Keyring keyring = contents.keyring();
        Descriptor descriptor = new Descriptor(keyring.repository(), List.of(), List.of());
        KeyFile file = KeyFile.seal(contents, 1, random);
        store.put(file.name(), Payload.of(file.bytes()));
        store.put(ObjectName.DESCRIPTOR, Payload.of(descriptor.encode(keyring)));
        return new Unlocked(descriptor, key, file, contents);
    }

    List<String> unknownWriteFeatures() {
        return unknown(descriptor.writeFeatures());
    }

    private static List<String> unknown(List<String> features) {
        return features.stream()
                .filter(feature -> !KNOWN_FEATURES.contains(feature))
                .toList();
    }

    static KeyFile newestKeyFile(Store store, RandomId repository) {
        KeyFiles files = KeyFiles.in(store, repository);
        return files.newest()
                .orElseThrow(() -> new DamagedException(
                        "%s has no readable key file for its descriptor. Put `keys/` and `descriptor` back from a copy. %s"
                                .formatted(
                                        store.location(),
                                        String.join(" ", files.unreadable().values()))
                                .strip()));
    }

    private static SlotKey unlockAnySlot(Store store, KeyFile file, String passphrase) {
        for (String text : new LinkedHashSet<>(List.of(passphrase, Passphrase.trim(passphrase)))) {
            for (KeySlot slot : file.slots()) {
                Optional<SlotKey> key = slot.unlock(text);
                if (key.isPresent()) {
                    return key.get();
                }
            }
        }
        throw new SetupException(
                "Wrong passphrase: it does not open the repository in %s. Give the one from the recovery kit, or one that was added."
                        .formatted(store.location()));
    }
}
