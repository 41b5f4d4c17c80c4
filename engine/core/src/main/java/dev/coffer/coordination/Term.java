package dev.coffer.coordination;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.OutOfClusterException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One node's membership, from joining until its lease is lost or in doubt. What began in one term cannot write in the
 * next.
 */
final class Term {
    static final String MEMBERS = "members/";

    /** A node that was frozen may yet store the record of a snapshot, which should then find its packs. */
    private static final int PINS_OUTLAST_BY = 20;

    final RandomId id;
    final Board.Lease lease;
    final Board.Lease pinLease;
    private volatile @Nullable String whyEnded;

    Term(RandomId id, Sharing.Node node) {
        this.id = id;
        this.lease = node.board().lease(node.lease());
        try {
            this.pinLease = node.board().lease(node.lease().multipliedBy(PINS_OUTLAST_BY));
        } catch (OutOfClusterException e) {
            lease.abandon();
            throw e;
        }
    }

    String key() {
        return MEMBERS + id;
    }

    Optional<String> whyEnded() {
        return Optional.ofNullable(whyEnded);
    }

    void requireLasting() {
        whyEnded().ifPresent(why -> {
            throw new OutOfClusterException(why);
        });
    }

    OutOfClusterException end(String why) {
        whyEnded = whyEnded().orElse(why);
        lease.abandon();
        pinLease.abandon();
        return new OutOfClusterException(why);
    }
}
