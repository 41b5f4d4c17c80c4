package dev.coffer.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.error.LockedException;
import dev.coffer.error.SetupException;
import dev.coffer.error.StorageException;
import dev.coffer.store.ObjectName;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbeTest extends ScriptedStoreBase {
    private Instant now = Instant.EPOCH;
    private final Probe probe = new Probe(store, "COFFER_X_", () -> now);
    private final RandomGenerator random = new Random(1);

    @Test
    void aSoundStoreIsLeftEmptyAndPatient() {
        probe.checkReading();

        assertThat(probe.checkWriting(random)).isEmpty();
        assertThat(remote.memory.objects).isEmpty();
        assertThat(store.enter(Phase.RUNNING)).isEqualTo(Phase.RUNNING);
    }

    @Test
    void readingNoticesIgnoredRangesAndWritesNothing() {
        remote.memory.objects.put(ObjectName.DESCRIPTOR, BYTES);
        AtomicInteger puts = remote.memory.count("put");
        probe.checkReading();
        remote.ignoresRanges = true;

        assertThatThrownBy(probe::checkReading)
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("Range headers");
        assertThat(puts).hasValue(0);
    }

    @ParameterizedTest
    @CsvSource({"put, put an object", "read, read a range", "list, list a new object"})
    void theStepThatFailsIsNamed(String operation, String step) {
        remote.fail(operation, new StorageException("Refused."));

        assertThatThrownBy(() -> probe.checkWriting(random))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("\"" + step + "\". Refused.");
        assertThat(remote.memory.objects).isEmpty();
    }

    @Test
    void aListingThatLagsIsNoticed() {
        remote.pages = page -> new Remote.Page(List.of(), List.of());

        assertThatThrownBy(() -> probe.checkWriting(random)).hasMessageContaining("The listing lacks it");
    }

    @Test
    void aWrongAddressTakesSecondsAndNamesItsSettings() {
        remote.down = () -> true;

        assertThatThrownBy(probe::checkReading).hasMessageContainingAll("\"reach it\"", "COFFER_X_URL");
        assertThat(ticker.passed()).hasSeconds(10);
    }

    @Test
    void theProbeOfANodeThatStartsAtTheSameTimeIsLeftAlone() {
        remote.fail("delete", new LockedException("Locked."));
        assertThat(probe.checkWriting(random)).isEmpty();
        Set<ObjectName> theOthers = Set.copyOf(remote.memory.objects.keySet());

        assertThat(probe.checkWriting(random)).isEmpty();

        assertThat(remote.memory.objects.keySet()).hasSize(1).isEqualTo(theOthers);
    }

    @Test
    void whatCannotBeDeletedIsNoPartOfARepositoryAndGoesLater() {
        remote.fail("delete", new LockedException("Locked."));
        assertThat(probe.checkWriting(random)).isEmpty();
        remote.fail("delete", new StorageException("Refused."));
        assertThat(probe.checkWriting(random))
                .hasValueSatisfying(warning -> assertThat(warning).contains("no space is ever freed"));
        assertThat(remote.memory.objects.keySet())
                .hasSize(2)
                .allMatch(name -> name.path().startsWith("tmp/"));

        now = now.plus(Duration.ofHours(2));

        assertThat(probe.checkWriting(random)).isEmpty();

        assertThat(remote.memory.objects).isEmpty();
    }
}
