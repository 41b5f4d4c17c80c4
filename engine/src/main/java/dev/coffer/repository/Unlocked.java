package dev.coffer.repository;

import dev.coffer.crypto.Descriptor;
import dev.coffer.crypto.KeySlot;
import dev.coffer.crypto.Keyring;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.SetupException;
import dev.coffer.error.TooNewException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A repository's descriptor and keys, once the passphrase has opened them. */
record Unlocked(Descriptor descriptor, Keyring keyring) {
    private static final int MAX_KEY_SLOTS = 32;
    private static final Set<String> KNOWN_FEATURES = Set.of();

    static Unlocked open(Store store, String passphrase) {
        byte[] object = store.read(ObjectName.DESCRIPTOR, 0, Descriptor.MAX_BYTES);
        Descriptor descriptor = Descriptor.parse(object);
        Keyring keyring = openAnySlot(store, descriptor.id(), passphrase);
        Descriptor.verify(object, keyring);
        List<String> unknown = unknown(descriptor.readFeatures());
        if (!unknown.isEmpty()) {
            throw new TooNewException(
                    "Reading this repository needs " + unknown + ", which this release lacks. Upgrade Coffer.");
        }
        return new Unlocked(descriptor, keyring);
    }

    /** The descriptor comes last, so a crash on the way leaves a store that still counts as empty. */
    static Unlocked create(RepositoryOptions options) {
        Store store = options.store();
        for (ObjectKind kind : List.of(ObjectKind.WRITER, ObjectKind.SETTING, ObjectKind.SNAPSHOT, ObjectKind.PACK)) {
            store.list(kind, listed -> {
                throw new SetupException(
                        "%s holds %s but no descriptor, so it is a damaged repository, not an empty store. Put `descriptor` back from a copy."
                                .formatted(store.location(), listed.name()));
            });
        }
        Keyring keyring = Keyring.draw(options.random());
        Descriptor descriptor = new Descriptor(keyring.repository(), List.of(), List.of());
        KeySlot.write(store, keyring, options.passphrase(), options.stretching(), options.random());
        store.put(ObjectName.DESCRIPTOR, Payload.of(descriptor.encode(keyring)));
        return new Unlocked(descriptor, keyring);
    }

    List<String> unknownWriteFeatures() {
        return unknown(descriptor.writeFeatures());
    }

    private static List<String> unknown(List<String> features) {
        return features.stream()
                .filter(feature -> !KNOWN_FEATURES.contains(feature))
                .toList();
    }

    private static Keyring openAnySlot(Store store, RandomId repository, String passphrase) {
        List<ObjectName> slots = new ArrayList<>();
        store.list(ObjectKind.KEY, listed -> {
            slots.add(listed.name());
            if (slots.size() > MAX_KEY_SLOTS) {
                throw new SetupException("%s has more than %d key slots.".formatted(store.location(), MAX_KEY_SLOTS));
            }
        });
        if (slots.isEmpty()) {
            throw new SetupException(store.location() + " has no key slot. Put `keys/` back from a copy.");
        }
        StringBuilder damage = new StringBuilder();
        for (ObjectName slot : slots) {
            try {
                Optional<Keyring> keyring = KeySlot.open(store, slot, repository, passphrase);
                if (keyring.isPresent()) {
                    return keyring.get();
                }
            } catch (DamagedException | TooNewException e) {
                damage.append(' ').append(e.getMessage());
            }
        }
        throw new SetupException(
                "Wrong passphrase: it does not open the repository in %s. Give the one that it was made with.%s"
                        .formatted(store.location(), damage));
    }
}
