package dev.coffer.server.auth;

import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SequencedSet;
import org.springframework.stereotype.Component;

/** Slows the guessing of the admin token. A client that repeats one wrong token is not guessing, and uses up one try. */
@Component
final class GuessLimit {
    static final int FREE_GUESSES = 10;
    static final Duration ONE_MORE_EVERY = Duration.ofMinutes(1);
    static final int MAX_ADDRESSES = 10_000;

    /** One IPv6 client has a whole /64. */
    private static final int NETWORK_BYTES = 8;

    private static final class Guesser {
        private final SequencedSet<Long> recent = new LinkedHashSet<>();
        private Instant forgivenAt = Instant.EPOCH;
    }

    private final InstantSource clock;
    private final SequencedMap<String, Guesser> guessers = new LinkedHashMap<>();

    GuessLimit(InstantSource clock) {
        this.clock = clock;
    }

    /**
     * Returns how long the address must wait, whether its token is right or not; empty if it may be told which. One
     * step, so that guesses that come together are all counted.
     *
     * @param fingerprint a keyed hash of the token
     */
    synchronized Optional<Duration> attempt(InetAddress address, long fingerprint, boolean right) {
        byte[] bytes = address.getAddress();
        String network = HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, NETWORK_BYTES));
        Guesser guesser = guessers.getOrDefault(network, new Guesser());
        Instant now = clock.instant();
        // A clock that was set back must not lengthen the wait.
        Instant latest = now.plus(ONE_MORE_EVERY.multipliedBy(FREE_GUESSES));
        guesser.forgivenAt = Collections.max(List.of(now, Collections.min(List.of(guesser.forgivenAt, latest))));
        Duration wait = Duration.between(latest, guesser.forgivenAt.plus(ONE_MORE_EVERY));
        if (wait.isPositive()) {
            return Optional.of(wait);
        }
        if (!right && guesser.recent.add(fingerprint)) {
            guesser.forgivenAt = guesser.forgivenAt.plus(ONE_MORE_EVERY);
            if (guesser.recent.size() > FREE_GUESSES) {
                guesser.recent.removeFirst();
            }
            guessers.putLast(network, guesser);
            if (guessers.size() > MAX_ADDRESSES) {
                guessers.pollFirstEntry();
            }
        }
        return Optional.empty();
    }
}
