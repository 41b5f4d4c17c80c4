package dev.coffer.server.auth;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GuessLimitTest {
    private Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private long guess;
    private final GuessLimit limit = new GuessLimit(() -> now);

    @Test
    void afterTheFreeGuessesThereIsOneAMinuteAndSuccessGivesNoMore() throws IOException {
        assertThat(guessesAnswered("192.0.2.1")).isEqualTo(GuessLimit.FREE_GUESSES);
        assertThat(limit.attempt(InetAddress.getByName("192.0.2.1"), -1, true)).contains(GuessLimit.ONE_MORE_EVERY);

        now = now.plus(GuessLimit.ONE_MORE_EVERY);
        assertThat(limit.attempt(InetAddress.getByName("192.0.2.1"), -1, true)).isEmpty();
        assertThat(guessesAnswered("192.0.2.1")).isOne();
        assertThat(guessesAnswered("192.0.2.2")).isEqualTo(GuessLimit.FREE_GUESSES);
    }

    @Test
    void anIpv6NetworkIsOneClient() throws IOException {
        guessesAnswered("2001:db8::1");
        assertThat(guessesAnswered("2001:db8::ffff:2")).isZero();
        assertThat(guessesAnswered("2001:db8:0:1::1")).isPositive();
    }

    @Test
    void aClockThatIsSetBackDoesNotLengthenTheWait() throws IOException {
        guessesAnswered("192.0.2.1");
        now = now.minus(Duration.ofDays(365));
        assertThat(guessesAnswered("192.0.2.1")).isZero();
        now = now.plus(GuessLimit.ONE_MORE_EVERY);
        assertThat(guessesAnswered("192.0.2.1")).isOne();
    }

    @Test
    void theOldestAddressIsForgotten() throws IOException {
        guessesAnswered("192.0.2.1");
        for (int other = 0; other < GuessLimit.MAX_ADDRESSES; other++) {
            limit.attempt(
                    InetAddress.getByAddress(
                            ByteBuffer.allocate(4).putInt(other).array()),
                    guess++,
                    false);
        }
        assertThat(guessesAnswered("192.0.2.1")).isPositive();
    }

    private long guessesAnswered(String address) throws IOException {
        InetAddress client = InetAddress.getByName(address);
        return IntStream.range(0, 100)
                .filter(attempt -> limit.attempt(client, guess++, false).isEmpty())
                .count();
    }
}
