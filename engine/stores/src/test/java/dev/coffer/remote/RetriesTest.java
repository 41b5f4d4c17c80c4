package dev.coffer.remote;

import static dev.coffer.remote.ScriptedRemote.busy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.concurrent.Background;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.Payload;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class RetriesTest extends ScriptedStoreBase {
    @Test
    void aPutThatIsReadWholeAndFailsIsSentWholeAgain() {
        remote.before("put", payload -> {
            assertThat(take(payload, BYTES.length)).isEqualTo(BYTES);
            throw busy();
        });

        store.put(PACK, Payload.of(BYTES));

        assertThat(remote.memory.objects.get(PACK)).isEqualTo(BYTES);
        assertThat(List.of(calls("put", "failed"), calls("put", "succeeded"))).containsExactly(1L, 1L);
        assertThat(bytes("write")).isEqualTo(2.0 * BYTES.length);
        assertThat(meters.get("coffer.store.retries")
                        .tag("store", "offsite")
                        .counter()
                        .count())
                .isOne();
    }

    @Test
    void halfAPutUnderItsFinalNameIsWrittenOver() {
        remote.before("put", payload -> {
            remote.memory.objects.put(PACK, take(payload, BYTES.length / 2));
            throw busy();
        });

        store.put(PACK, Payload.of(BYTES));

        assertThat(remote.memory.objects.get(PACK)).isEqualTo(BYTES);
    }

    @Test
    void everyKindOfCallIsRetried() {
        store.put(PACK, Payload.of(BYTES));
        List.of("read", "size", "list", "delete").forEach(operation -> remote.fail(operation, busy()));

        assertThat(store.read(PACK, 0, BYTES.length)).isEqualTo(BYTES);
        assertThat(store.size(PACK)).hasValue(BYTES.length);
        store.list(ObjectKind.PACK, listed -> store.delete(listed.name()));

        assertThat(remote.memory.objects).isEmpty();
        assertThat(bytes("read")).isEqualTo(BYTES.length);
    }

    @Test
    void refusalsAndAbsenceAreNotRetried() {
        StorageException refusal = new StorageException("Wrong secret.");
        remote.fail("size", refusal);

        assertThatThrownBy(() -> store.size(PACK)).isSameAs(refusal);
        assertThatThrownBy(() -> store.read(PACK, 0, 1)).isInstanceOf(NotFoundException.class);

        assertThat(remote.calls).hasValue(2);
        assertThat(calls("read", "succeeded")).isOne();
    }

    @Test
    void pausesGrowAndDifferAcrossAnOutageOfAMinute() {
        remote.down = () -> ticker.passed().toSeconds() < 60;

        assertThat(store.size(PACK)).isEmpty();

        assertThat(ticker.pauses.getFirst()).isLessThan(Duration.ofMillis(100));
        assertThat(ticker.pauses.subList(7, ticker.pauses.size()))
                .doesNotHaveDuplicates()
                .allSatisfy(pause -> assertThat(pause).isBetween(Duration.ofMillis(2500), Duration.ofMillis(7500)));
        assertThat(store.trouble()).isEmpty();
    }

    @Test
    void retryAfterIsKeptToWithinThePatience() {
        remote.fail("size", new UnavailableException("Slow down.", null, Duration.ofSeconds(42)));
        remote.fail("size", new UnavailableException("Slow down.", null, Duration.ofDays(400)));

        assertThat(store.size(PACK)).isEmpty();

        assertThat(ticker.pauses.getFirst()).isBetween(Duration.ofSeconds(42), Duration.ofSeconds(43));
        assertThat(ticker.passed()).isEqualTo(PATIENCE);
    }

    @Test
    void afterThePatienceCallsFailAtOnceUntilTheStoreAnswers() {
        remote.down = () -> true;
        assertThatThrownBy(() -> store.size(PACK))
                .isInstanceOf(UnavailableException.class)
                .hasMessage("It is busy. It was tried for 300 s.");

        assertThatThrownBy(() -> store.put(PACK, Payload.of(BYTES)))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("still out of reach");
        assertThat(ticker.passed()).isEqualTo(PATIENCE);
        assertThat(store.trouble()).hasValue("It is busy.");

        remote.down = () -> false;
        remote.fail("put", busy());
        store.put(PACK, Payload.of(BYTES));
        assertThat(remote.memory.objects).containsKey(PACK);
    }

    @Test
    void theStartIsLessPatient() {
        remote.down = () -> true;
        store.enter(Phase.STARTING);

        assertThatThrownBy(() -> store.size(PACK)).isInstanceOf(UnavailableException.class);

        assertThat(ticker.passed()).hasSeconds(10);
    }

    @Test
    void aStopWakesACallThatPauses() throws InterruptedException {
        CountDownLatch pausing = new CountDownLatch(1);
        Ticker real = new Ticker() {
            @Override
            public void pause(Duration time, Future<?> unless) {
                pausing.countDown();
                super.pause(time, unless);
            }
        };
        RemoteStore patient =
                new RemoteStore(remote, new Traffic(meters, "real", 0, 0, real), Duration.ofDays(1), STALL);
        remote.fail("size", new UnavailableException("Slow down.", null, Duration.ofHours(1)));
        remote.fail("size", busy());
        var call = Background.supply(() -> patient.size(PACK));
        pausing.await();

        patient.enter(Phase.STOPPING);

        assertThatThrownBy(call::get).hasMessageContaining("It is busy.");
        assertThat(patient.enter(Phase.RUNNING)).isEqualTo(Phase.STOPPING);
    }

    @Test
    void aStopBreaksOffAReadThatHangs() throws InterruptedException {
        remote.before("read", payload -> {
            store.enter(Phase.STOPPING);
            hang(Duration.ofSeconds(4));
        });

        assertThatThrownBy(() -> store.read(PACK, 0, 1)).isInstanceOf(UnavailableException.class);

        interrupted.await();
        assertThat(store.size(PACK)).as("a store that works is still used").isEmpty();
    }
}
