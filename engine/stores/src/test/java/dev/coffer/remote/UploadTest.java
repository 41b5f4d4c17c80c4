package dev.coffer.remote;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.store.Payload;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UploadTest extends ScriptedStoreBase {
    @Test
    void aStalledUploadIsBrokenOffAndSentAgainFromAChannelThatStaysOpen(@TempDir Path folder) throws Exception {
        AtomicReference<InputStream> abandoned = new AtomicReference<>();
        remote.before("put", payload -> {
            abandoned.set(Uncheck.get(payload.source()::open));
            take(payload, 10);
            hang(STALL.plusSeconds(1));
        });
        try (FileChannel shared = FileChannel.open(Files.write(folder.resolve("pack"), BYTES))) {
            Payload.Source source = () -> CloseShieldInputStream.wrap(Channels.newInputStream(shared.position(0)));

            store.put(PACK, new Payload(BYTES.length, source, false));

            interrupted.await();
            assertThatThrownBy(() -> requireNonNull(abandoned.get()).read()).hasMessageContaining("broken off");
            assertThat(shared.isOpen()).isTrue();
        }
        assertThat(remote.memory.objects.get(PACK)).isEqualTo(BYTES);
        assertThat(calls("put", "failed")).isOne();
    }

    @Test
    void waitingForTheLimitIsNoStall() {
        Ticker slow = new Ticker() {
            @Override
            public long nanos() {
                return ticker.nanos();
            }

            @Override
            public void pause(Duration time, Future<?> unless) {
                ticker.pass(STALL.multipliedBy(2));
                // Long enough for the watch to look.
                super.pause(Duration.ofMillis(300), unless);
            }
        };

        new RemoteStore(remote, new Traffic(meters, "offsite", 10_000, 0, slow), Duration.ZERO, STALL)
                .put(PACK, Payload.of(new byte[400]));

        assertThat(ticker.passed()).isGreaterThan(STALL);
        assertThat(remote.memory.objects).containsKey(PACK);
    }

    @Test
    void allTransfersShareTheLimitOfTheirDirection() {
        RemoteStore limited = limitedTo(10_000, 50_000);

        limited.put(PACK, Payload.of(BYTES));
        limited.put(PACK.spare(), Payload.of(BYTES));
        assertThat(ticker.passed()).hasSeconds(20);
        assertThat(ticker.pauses).allSatisfy(pause -> assertThat(pause).isLessThanOrEqualTo(Duration.ofMillis(50)));

        ticker.pauses.clear();
        limited.read(PACK, 0, Integer.MAX_VALUE);
        limited.read(PACK, 0, Integer.MAX_VALUE);
        assertThat(ticker.pauses)
                .as("idle time is worth one second")
                .containsExactly(Duration.ofSeconds(1), Duration.ofSeconds(2));
    }

    @Test
    void aPassForAChecksumIsNeitherCountedNorHeldBack() {
        remote.before(
                "put",
                payload -> assertThat(Uncheck.get(() -> Upload.unsent(payload))).hasBinaryContent(BYTES));

        limitedTo(10_000, 0).put(PACK, Payload.of(BYTES));

        assertThat(bytes("write")).isEqualTo(BYTES.length);
        assertThat(ticker.passed()).hasSeconds(10);
    }
}
