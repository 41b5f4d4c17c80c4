package dev.coffer.remote.sftp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.error.SetupException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.remote.Remote;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.remote.RemoteStore;
import dev.coffer.remote.StoreServer;
import dev.coffer.remote.folders.FoldersContract;
import dev.coffer.remote.folders.Options;
import dev.coffer.remote.ssh.HostKey;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SftpRemoteTest extends FoldersContract {
    @AutoClose
    static final StoreServer SERVER = StoreServer.sftp();

    private final ObjectName name = newName(ObjectKind.PACK);

    @Override
    protected StoreServer server() {
        return SERVER;
    }

    @Override
    protected Remote connect(RemoteOptions options) {
        return new SftpRemote(options);
    }

    @Test
    void keepsFilesForTheirOwnerAndFollowsLinks(@TempDir Path elsewhere) throws IOException {
        remote.put(name, Payload.of(new byte[500]));
        Path file = folder.resolve(name.path());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");

        Files.createSymbolicLink(file, Files.move(file, elsewhere.resolve("moved")));

        assertThat(list(ObjectKind.PACK)).containsExactly(new Store.Listed(name, 500));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"})
    void showsTheFingerprintOfAHostThatIsNotPinned(String hostKey) {
        String fingerprint = HostKey.parse(options.hostKey())
                .orElseThrow()
                .fingerprints()
                .iterator()
                .next();
        try (Remote unpinned =
                connect(Options.of(options.url().toString(), null, options.secret(), hostKey, options.stall()))) {
            assertThatThrownBy(() -> unpinned.size(name))
                    .isExactlyInstanceOf(StorageException.class)
                    .hasMessageContainingAll(fingerprint, "COFFER_STORE_HOST_KEY");
        }
    }

    @Test
    void takesAKeyAsItIsPasted() {
        String pasted = "\uFEFF" + options.secret().replace("\n", "\r\n  ");
        try (Remote other =
                connect(Options.of(options.url().toString(), null, pasted, options.hostKey(), options.stall()))) {
            assertThat(other.size(name)).isEmpty();
        }
    }

    @Test
    void sendsNoBrokenOrPublicKeyAsAPassword() {
        for (String secret : List.of(
                options.secret().substring(0, 100),
                options.secret().replace('\n', ' ').substring(0, 100),
                options.hostKey())) {
            assertThatThrownBy(() -> connect(Options.of(options.url().toString(), null, secret, null, options.stall())))
                    .isInstanceOf(SetupException.class)
                    .hasMessageStartingWith("COFFER_STORE_SECRET must be");
        }
    }

    @Test
    void connectsAgainAfterADropInTheMiddleOfAPut() throws IOException {
        byte[] bytes = Samples.noise(3, 200_000);
        try (Relay relay = new Relay(options.url().getPort());
                Remote relayed = through(relay, options.stall())) {
            Payload.Source cutting = () -> new SequenceInputStream(
                    new ByteArrayInputStream(bytes, 0, 100_000) {
                        @Override
                        public void close() throws IOException {
                            relay.cut();
                        }
                    },
                    new ByteArrayInputStream(bytes, 100_000, 100_000));
            assertThatThrownBy(() -> relayed.put(name, new Payload(bytes.length, cutting, false)))
                    .isInstanceOf(UnavailableException.class);
            assertThat(remote.size(name)).isEmpty();

            relayed.put(name, Payload.of(bytes));
            relayed.discardUnfinished();

            assertThat(folder.resolve(name.path())).hasBinaryContent(bytes);
            assertThat(folder.resolve("tmp")).isEmptyDirectory();
        }
    }

    @Test
    void givesUpASilentConnectionForANewOne() throws IOException {
        remote.put(name, Payload.of(new byte[1]));
        try (Relay relay = new Relay(options.url().getPort());
                Remote relayed = through(relay, Duration.ofSeconds(2))) {
            Store patient = new RemoteStore(relayed);
            assertThat(patient.size(name)).hasValue(1);
            relay.silence();

            assertThatThrownBy(() -> relayed.size(name)).isInstanceOf(UnavailableException.class);
            assertThat(patient.size(name)).hasValue(1);
        }
    }

    @Test
    void staysOfUseAfterAnInterrupt() {
        remote.put(name, Payload.of(new byte[1]));
        Payload.Source interrupting = () -> {
            Thread.currentThread().interrupt();
            return new ByteArrayInputStream(new byte[8 << 20]);
        };

        assertThatThrownBy(() -> remote.put(newName(ObjectKind.PACK), new Payload(8 << 20, interrupting, false)))
                .isExactlyInstanceOf(StorageException.class);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(list(ObjectKind.PACK)).containsExactly(new Store.Listed(name, 1));
    }

    private Remote through(Relay relay, Duration stall) {
        String url = options.url().toString().replace(":" + options.url().getPort(), ":" + relay.port());
        return connect(Options.of(url, null, options.secret(), options.hostKey(), stall));
    }
}
