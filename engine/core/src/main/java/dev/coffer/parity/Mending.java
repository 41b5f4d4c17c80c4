package dev.coffer.parity;

import dev.coffer.error.DamagedException;
import dev.coffer.error.FrozenException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.store.Content;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import dev.coffer.store.Store.Condition;
import dev.coffer.store.Store.Mended;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compares one object with its spare, and rewrites the one that is wrong. */
final class Mending {
    private final Store store;
    private final Spares spares;
    private final ObjectName name;
    private final boolean wantsSpare;
    private final boolean hasSpare;
    private final Optional<Original> original;
    private @Nullable StorageException spareFailure;

    Mending(Store store, ObjectName name, boolean writesSpares) {
        this.store = store;
        this.spares = new Spares(store);
        this.name = name;
        this.hasSpare = spares.exists(name);
        this.wantsSpare = hasSpare || writesSpares;
        this.original = readSpare().map(spare -> Diagnosis.of(store, name, spare));
    }

    Condition condition() {
        if (original.isPresent()) {
            Original found = original.get();
            if (!found.complete()) {
                return Condition.BEYOND_MENDING;
            }
            return found.intact() && found.spare().isWhole() ? Condition.SOUND : Condition.MENDABLE;
        }
        if (hasSpare) {
            return store.size(name).isPresent() ? Condition.MENDABLE : Condition.BEYOND_MENDING;
        }
        var unused = Content.of(store, name);
        return wantsSpare ? Condition.NO_SPARE : Condition.SOUND;
    }

    Mended mend(Consumer<Content> check) {
        Original found = original.filter(Original::complete).orElse(null);
        if (found == null || (!found.intact() && !passes(found, check))) {
            try {
                return renewSpare(check);
            } catch (DamagedException e) {
                // A spare that could not be read may be sound, so the object is not known to be beyond mending.
                throw spareFailure == null
                        ? e
                        : new StorageException(e.getMessage() + " " + spareFailure.getMessage(), spareFailure);
            }
        }
        if (found.intact()) {
            check.accept(found.content());
        } else {
            store.put(name, payload(found.content()));
        }
        if (!found.spare().isWhole()) {
            spares.put(name, Spares.encode(name, payload(found.content())));
        }
        if (!found.intact()) {
            return Mended.OBJECT;
        }
        return found.spare().isWhole() ? Mended.NOTHING : Mended.SPARE;
    }

    /** The spare is no help, so the object must be right as it is. */
    private Mended renewSpare(Consumer<Content> check) {
        if (hasSpare && store.size(name).isEmpty()) {
            throw new DamagedException(name + " is gone from the store, and its spare cannot stand in for it.");
        }
        Content stored = Content.of(store, name);
        if (!wantsSpare) {
            check.accept(stored);
            return Mended.NOTHING;
        }
        Spare spare = Spares.encode(name, payload(stored));
        // Read by the new checksums, so that the bytes which are checked are those which were encoded.
        check.accept(new Original(store, name, spare, Map.of(), true, true).content());
        spares.put(name, spare);
        return Mended.SPARE;
    }

    private Optional<Spare> readSpare() {
        boolean lost = store.size(name).isEmpty();
        try {
            return spares.find(name);
        } catch (DamagedException e) {
            return Optional.empty();
        } catch (UnavailableException | FrozenException e) {
            throw e;
        } catch (StorageException e) {
            // Without the object, a failure to read the spare must not pass for its loss.
            if (lost) {
                throw e;
            }
            spareFailure = e;
            return Optional.empty();
        }
    }

    private static boolean passes(Original rebuilt, Consumer<Content> check) {
        try {
            check.accept(rebuilt.content());
            return true;
        } catch (DamagedException e) {
            return false;
        }
    }

    /** Urgent, since it takes the place of the damaged object. */
    private static Payload payload(Content content) {
        return new Payload(content.size(), () -> new ContentInput(content), true);
    }
}
