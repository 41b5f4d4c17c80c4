package dev.coffer.parity;

import dev.coffer.concurrent.Mutex;
import dev.coffer.error.CofferException;
import dev.coffer.error.DamagedException;
import dev.coffer.error.FrozenException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.error.TooNewException;
import dev.coffer.error.UnavailableException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;

/** Reads that turn to the spare when the object fails them. It writes nothing. */
final class Healer {
    /** A diagnosis reads the whole pack, so it is kept for the pack's other blocks. Each takes 2 MiB at most. */
    private static final int REMEMBERED_PACKS = 4;

    private final Store store;
    private final Spares spares;
    private final Ailing ailing;
    private final Mutex diagnosing = new Mutex();
    private final SequencedMap<ObjectName, Original> recent = new LinkedHashMap<>();

    private record Healed(ByteBuffer bytes, boolean neededSpare) {}

    Healer(Store store, Ailing ailing) {
        this.store = store;
        this.spares = new Spares(store);
        this.ailing = ailing;
    }

    <T> T read(ObjectName name, long offset, int maxLength, Function<byte[], T> check) {
        byte[] refused = null;
        try {
            refused = store.read(name, offset, maxLength);
            return check.apply(refused);
        } catch (UnavailableException | FrozenException e) {
            throw e;
        } catch (DamagedException | NotFoundException | StorageException | TooNewException failure) {
            // One flipped bit makes an object look too new.
            Healed healed = heal(name, offset, maxLength, failure);
            if (Arrays.equals(healed.bytes().array(), refused)) {
                throw failure;
            }
            T value = checkAgain(healed.bytes().array(), check, failure);
            if (healed.neededSpare()) {
                ailing.healed(name);
            }
            return value;
        }
    }

    /** A wrong spare must not make an object that is too new, or that could not be read, count as damaged. */
    private static <T> T checkAgain(byte[] bytes, Function<byte[], T> check, CofferException failure) {
        try {
            return check.apply(bytes);
        } catch (DamagedException e) {
            throw failure instanceof NotFoundException ? e : failure;
        }
    }

    private Healed heal(ObjectName name, long offset, int maxLength, CofferException failure) {
        boolean lost = failure instanceof NotFoundException;
        try {
            Optional<Spare> spare = spares.find(name).filter(found -> !lost || found.layout.isCopy());
            if (spare.isPresent()) {
                return spare.get().layout.isCopy()
                        ? readFrom(Diagnosis.of(store, name, spare.get()), offset, maxLength)
                        : diagnosing.get(() -> readByParity(name, spare.get(), offset, maxLength));
            }
        } catch (DamagedException | NotFoundException e) {
            if (lost && name.kind() != ObjectKind.PACK) {
                throw new DamagedException(name + " is lost, and its spare is damaged.", e);
            }
        }
        throw failure;
    }

    private Healed readByParity(ObjectName name, Spare spare, long offset, int maxLength) {
        Original known = recent.get(name);
        if (known != null) {
            try {
                return readFrom(known, offset, maxLength);
            } catch (UnavailableException | FrozenException e) {
                throw e;
            } catch (DamagedException | StorageException newDamage) {
                recent.remove(name);
            }
        }
        Original original = Diagnosis.of(store, name, spare);
        recent.put(name, original);
        if (recent.size() > REMEMBERED_PACKS) {
            recent.pollFirstEntry();
        }
        return readFrom(original, offset, maxLength);
    }

    private static Healed readFrom(Original original, long offset, int maxLength) {
        return new Healed(ByteBuffer.wrap(original.read(offset, maxLength)), !original.intact());
    }

    /** The object was mended or deleted. */
    void forget(ObjectName name) {
        ailing.forget(name);
        if (name.kind() == ObjectKind.PACK) {
            diagnosing.run(() -> recent.remove(name));
        }
    }
}
