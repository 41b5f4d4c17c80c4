package dev.coffer.repository;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.WithWorkbench;
import dev.coffer.Workbench;
import dev.coffer.crypto.Descriptor;
import dev.coffer.crypto.Keyring;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.ReadOnlyException;
import dev.coffer.error.SetupException;
import dev.coffer.error.TooNewException;
import dev.coffer.records.Stored;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.store.ObjectName;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpeningTest extends WithWorkbench {
    private final byte[] bytes = Samples.rows(1, 100_000);

    @Test
    void aWrongPassphraseChangesNothing() {
        bench.backUp(bytes);
        bench.close();
        Set<ObjectName> before = Set.copyOf(bench.store.objects.keySet());
        bench.passphrase = "wrong";

        assertThatThrownBy(bench::repository)
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("Wrong passphrase");
        assertThat(bench.store.objects).containsOnlyKeys(before);
    }

    @Test
    void makesNoRepositoryOverOneThatLostItsDescriptor() {
        bench.backUp(bytes);
        bench.loseState();
        bench.store.objects.remove(ObjectName.DESCRIPTOR);

        assertThatThrownBy(bench::repository).hasMessageContaining("no descriptor");
    }

    @Test
    void refusesAnUnknownReadFeatureByName() {
        describeWith(List.of("time-travel"), List.of());

        assertThatThrownBy(bench::repository)
                .isInstanceOf(TooNewException.class)
                .hasMessageContaining("time-travel");
    }

    @Test
    void onlyReadsWithAnUnknownWriteFeature() {
        Stored<Snapshot> snapshot = bench.backUp(bytes);
        describeWith(List.of(), List.of("time-travel"));

        assertThat(bench.restore(snapshot)).isEqualTo(bytes);
        assertThatThrownBy(() -> bench.backUp(bytes))
                .isInstanceOf(ReadOnlyException.class)
                .hasMessageContaining("time-travel");
    }

    @Test
    void noticesAFeatureThatTheStoreTookOut() {
        describeWith(List.of(), List.of("x"));
        bench.store.objects.compute(
                ObjectName.DESCRIPTOR,
                (name, object) ->
                        new String(object, ISO_8859_1).replace("[\"x\"]", "[]").getBytes(ISO_8859_1));

        assertThatThrownBy(bench::repository).hasMessageContaining("altered");
    }

    @Test
    void aReadOnlyServerNeverWrites() {
        Stored<Snapshot> snapshot = bench.backUp(bytes);
        bench.loseState();
        bench.readOnly = true;
        Set<ObjectName> before = Set.copyOf(bench.store.objects.keySet());

        assertThat(bench.restore(snapshot)).isEqualTo(bytes);
        assertThatThrownBy(() -> bench.snapshots().purge(snapshot.id())).isInstanceOf(ReadOnlyException.class);
        assertThat(bench.store.objects).containsOnlyKeys(before);
    }

    @Test
    void startsOnAFullStoreAndWritesOnceThereIsRoom() {
        Stored<Snapshot> snapshot = bench.backUp(bytes);
        bench.loseState();
        bench.store.watcher = (operation, kind) -> {
            if (operation.equals("put")) {
                throw new NoSpaceException("full");
            }
        };

        assertThat(bench.restore(snapshot)).isEqualTo(bytes);
        assertThatThrownBy(() -> bench.backUp(bytes)).isInstanceOf(NoSpaceException.class);

        bench.store.watcher = (operation, kind) -> {};
        assertThat(bench.backUp(bytes)).isEqualTo(bench.list().getFirst());
    }

    @ParameterizedTest
    @ValueSource(strings = {"*.sst", "MANIFEST-*", "CURRENT", "*.log"})
    void rebuildsADamagedIndex(String files) throws IOException {
        bench.backUp(Samples.noise(1, 1000));
        bench.close();
        Stored<Snapshot> snapshot = bench.backUp(bytes);
        bench.close();
        try (DirectoryStream<Path> damaged = Files.newDirectoryStream(bench.state.resolve("index-2"), files)) {
            Path file = damaged.iterator().next();
            byte[] content = Files.readAllBytes(file);
            content[10] ^= 1;
            Files.write(file, content);
        }

        assertThat(bench.list()).hasSize(2).startsWith(snapshot);
        assertThat(bench.restore(snapshot)).isEqualTo(bytes);
    }

    private void describeWith(List<String> readFeatures, List<String> writeFeatures) {
        RandomId id = bench.repository().id();
        bench.close();
        Keyring keyring = Unlocked.open(bench.store, Workbench.PASSPHRASE).keyring();
        bench.store.objects.put(ObjectName.DESCRIPTOR, new Descriptor(id, readFeatures, writeFeatures).encode(keyring));
    }
}
