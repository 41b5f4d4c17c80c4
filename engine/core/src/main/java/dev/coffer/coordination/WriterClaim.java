package dev.coffer.coordination;

import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.ObjectCipher;
import dev.coffer.crypto.SealedObject;
import dev.coffer.encoding.Json;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.CofferException;
import dev.coffer.error.DamagedException;
import dev.coffer.error.LockedException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.error.TooNewException;
import dev.coffer.error.UnavailableException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An object under {@code writers/}. It is current while it is there, and no other is but those that it supersedes. */
final class WriterClaim {
    private static final Logger LOG = LoggerFactory.getLogger(WriterClaim.class);

    /** Planted claims must not make this one too large to write. */
    private static final int MAX_NAMED_CLAIMS = 10_000;

    /** How a cluster stands to a claim that one of its nodes has made. */
    enum ByCluster {
        HELD,
        RELEASED
    }

    /**
     * What the object holds.
     *
     * @param filledFrom in a replica, the repository whose server made the claim
     */
    record Terms(
            Instant startedAt,
            Set<RandomId> supersedes,
            @Nullable RandomId filledFrom,
            @Nullable ByCluster cluster) {}

    final RandomId id;
    private final Store store;
    private final Keyring keyring;
    private final Set<RandomId> superseded;

    WriterClaim(Store store, Keyring keyring, RandomId id, Set<RandomId> superseded) {
        this.store = store;
        this.keyring = keyring;
        this.id = id;
        this.superseded = superseded;
    }

    static Set<RandomId> allIn(Store store) {
        Set<RandomId> claims = new TreeSet<>();
        store.list(ObjectKind.WRITER, listed -> claims.add(listed.name().id()));
        return claims;
    }

    /** Empty if it is gone or damaged. */
    static Optional<Terms> termsOf(RandomId claim, Store store, Keyring keyring) {
        try {
            return Optional.of(Json.decode(
                    SealedObject.read(store, new ObjectName(ObjectKind.WRITER, claim), keyring)
                            .open(keyring),
                    Terms.class));
        } catch (DamagedException | NotFoundException | TooNewException unreadable) {
            LOG.debug("{}", unreadable.getMessage());
            return Optional.empty();
        }
    }

    /** Those of some claims that none of them supersedes, and that can be read. */
    static List<Terms> standing(Set<RandomId> claims, Store store, Keyring keyring) {
        Map<RandomId, Terms> readable = new HashMap<>();
        for (RandomId claim : claims) {
            try {
                termsOf(claim, store, keyring).ifPresent(terms -> readable.put(claim, terms));
            } catch (UnavailableException e) {
                throw e;
            } catch (StorageException badSector) {
                LOG.warn("{}", badSector.getMessage());
            }
        }
        List.copyOf(readable.values()).forEach(terms -> readable.keySet().removeAll(terms.supersedes()));
        return List.copyOf(readable.values());
    }

    /** Writes the claim, with a cipher that was made for its id, and deletes those that it supersedes. */
    void stake(ObjectCipher cipher, Instant now, @Nullable RandomId filledFrom, @Nullable ByCluster cluster) {
        Set<RandomId> named =
                superseded.stream().limit(MAX_NAMED_CLAIMS).collect(Collectors.toCollection(TreeSet::new));
        SealedObject.seal(cipher, Json.encode(new Terms(now, named, filledFrom, cluster)))
                .writeTo(store, true);
        superseded.forEach(this::delete);
    }

    Optional<RandomId> successorAmong(Set<RandomId> claims) {
        return claims.stream()
                .filter(other -> !superseded.contains(other) && !other.equals(id))
                .findAny();
    }

    boolean isCurrentAmong(Set<RandomId> claims) {
        return claims.contains(id) && successorAmong(claims).isEmpty();
    }

    /** For a message, or empty. */
    String startOf(RandomId successor) {
        try {
            return termsOf(successor, store, keyring)
                    .map(terms -> " at " + terms.startedAt())
                    .orElse("");
        } catch (CofferException unreadable) {
            return "";
        }
    }

    private void delete(RandomId claim) {
        try {
            store.delete(new ObjectName(ObjectKind.WRITER, claim));
        } catch (LockedException e) {
            LOG.debug("A superseded claim stays until a later start, which does no harm. {}", e.getMessage());
        }
    }
}
