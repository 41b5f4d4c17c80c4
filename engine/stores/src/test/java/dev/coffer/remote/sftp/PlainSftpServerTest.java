package dev.coffer.remote.sftp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.Samples;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.StorageException;
import dev.coffer.remote.Remote;
import dev.coffer.remote.folders.Options;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystem;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server unlike OpenSSH: a password, one channel, no extensions, short reads and a quota. */
class PlainSftpServerTest {
    private static final int QUOTA_BYTES = 200_000;
    private static final ObjectName NAME = ObjectName.pack(new RandomId(1, 2));

    private final SshServer server = SshServer.setUpDefaultServer();
    private String fingerprint;

    @TempDir
    Path home;

    @BeforeEach
    void start() throws IOException, GeneralSecurityException {
        KeyPair key = KeyPairGenerator.getInstance("EC").generateKeyPair();
        fingerprint = KeyUtils.getFingerPrint(key.getPublic());
        SftpSubsystemFactory sftp = new SftpSubsystemFactory() {
            @Override
            public SftpSubsystem createSubsystem(ChannelSession channel) {
                SftpSubsystem subsystem = new SftpSubsystem(channel, this) {
                    @Override
                    protected int doRead(
                            int id,
                            String handle,
                            long offset,
                            int length,
                            byte[] data,
                            int start,
                            AtomicReference<Boolean> end)
                            throws IOException {
                        return super.doRead(id, handle, offset, Math.min(length, 10_000), data, start, end);
                    }
                };
                getRegisteredListeners().forEach(subsystem::addSftpEventListener);
                return subsystem;
            }
        };
        sftp.addSftpEventListener(new SftpEventListener() {
            @Override
            public void writing(
                    ServerSession session, String id, FileHandle file, long offset, byte[] data, int start, int length)
                    throws IOException {
                if (offset + length > QUOTA_BYTES) {
                    throw new SftpException(SftpConstants.SSH_FX_QUOTA_EXCEEDED, "Too much");
                }
            }
        });
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(KeyPairProvider.wrap(key));
        server.setPublickeyAuthenticator(null);
        server.setPasswordAuthenticator(
                (user, password, session) -> user.equals("a@b") && password.equals("pass wörd"));
        server.setFileSystemFactory(new VirtualFileSystemFactory(home));
        server.setSubsystemFactories(List.of(sftp));
        CoreModuleProperties.MAX_CONCURRENT_CHANNELS.set(server, 1);
        SftpModuleProperties.OPENSSH_EXTENSIONS.set(server, "hardlink@openssh.com=1");
        server.start();
    }

    @AfterEach
    void stop() throws IOException {
        server.stop(true);
    }

    @Test
    void leavesAGoodObjectAloneAndReplacesADamagedOne() throws IOException {
        byte[] bytes = Samples.noise(1, 100_000);
        Path file = home.resolve("backup/" + NAME.path());
        try (Remote remote = connect("pass wörd\r\n")) {
            remote.put(NAME, Payload.of(bytes));
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
            remote.put(NAME, Payload.of(bytes));
            assertThat(Files.getLastModifiedTime(file).toMillis()).isZero();

            Files.write(file, new byte[bytes.length]);
            remote.put(NAME, Payload.of(bytes));

            assertThat(remote.read(NAME, 0, Integer.MAX_VALUE)).isEqualTo(bytes);
            assertThat(remote.list(ObjectKind.PACK, "00").objects())
                    .containsExactly(new Store.Listed(NAME, bytes.length));
            assertThat(home.resolve("backup/tmp")).isEmptyDirectory();
        }
    }

    @Test
    void leavesNothingOfAPutThatIsOverTheQuota() {
        try (Remote remote = connect("pass wörd")) {
            assertThatThrownBy(() -> remote.put(NAME, Payload.of(new byte[QUOTA_BYTES + 1])))
                    .isInstanceOf(NoSpaceException.class);

            assertThat(remote.size(NAME)).isEmpty();
            assertThat(home.resolve("backup/tmp")).isEmptyDirectory();
        }
    }

    @Test
    void takesARefusedLoginNeitherForAnAbsenceNorForAnOutage() {
        try (Remote remote = connect("wrong")) {
            assertThatThrownBy(() -> remote.size(NAME))
                    .isExactlyInstanceOf(StorageException.class)
                    .hasMessageContainingAll("refused the login", "COFFER_STORE_SECRET");
        }
    }

    private Remote connect(String password) {
        String url = "sftp://a%40b@127.0.0.1:" + server.getPort() + "/~/backup";
        return new SftpRemote(Options.of(url, null, password, fingerprint, Duration.ofSeconds(60)));
    }
}
