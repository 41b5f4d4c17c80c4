package dev.coffer.remote.ssh;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.core.CoreModuleProperties;

/** A session with a host that has shown its pinned key. */
public final class SshSession implements AutoCloseable {
    /** A session may be silent for hours, but a host that misses this many heartbeats is gone. */
    private static final int MAX_MISSED_HEARTBEATS = 10;

    private static final Duration HEARTBEAT = Duration.ofSeconds(30);

    private final SshClient client;
    private final ClientSession session;

    /** The host showed no key that is pinned, and was told nothing of the login. */
    public static final class UnknownHostKeyException extends IOException {
        private final String fingerprint;

        UnknownHostKeyException(String fingerprint) {
            super("The host showed the key " + fingerprint);
            this.fingerprint = fingerprint;
        }

        public String fingerprint() {
            return fingerprint;
        }
    }

    private SshSession(SshClient client, ClientSession session) {
        this.client = client;
        this.session = session;
    }

    public static SshSession open(String host, int port, HostKey pinned, Login login, Patience patience)
            throws IOException {
        List<String> refused = new CopyOnWriteArrayList<>();
        for (String type : pinned.types()) {
            int refusedBefore = refused.size();
            SshClient client = newClient(type);
            client.setServerKeyVerifier((session, address, key) -> {
                boolean accepted = pinned.accepts(key);
                if (!accepted) {
                    refused.add(KeyUtils.getFingerPrint(key));
                }
                return accepted;
            });
            client.start();
            try {
                ClientSession session = patience.await(client.connect(login.user(), host, port))
                        .verify()
                        .getSession();
                login.offerTo(session);
                patience.await(session.auth()).verify();
                return new SshSession(client, session);
            } catch (IOException | RuntimeException e) {
                client.stop();
                if (refused.size() == refusedBefore) {
                    patience.check().run();
                    throw e instanceof IOException failure ? failure : new IOException(e);
                }
            }
        }
        throw new UnknownHostKeyException(refused.getFirst());
    }

    public ClientSession signedIn() {
        return session;
    }

    /** Cuts the connection without waiting. It must still be closed. */
    public void abort() {
        client.close(true);
    }

    @Override
    public void close() {
        client.stop();
    }

    private static SshClient newClient(String hostKeyType) {
        SshClient client = ClientBuilder.builder()
                .hostConfigEntryResolver(HostConfigEntryResolver.EMPTY)
                .build();
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        // The host picks the first that it has a key for. The others stay, since the user's key needs one too.
        client.setSignatureFactories(client.getSignatureFactories().stream()
                .filter(factory -> !factory.getName().contains("-cert-"))
                .sorted(Comparator.comparing(factory ->
                        !KeyUtils.getCanonicalKeyType(factory.getName()).equals(hostKeyType)))
                .toList());
        // AES-GCM has the CPU's instructions. The library's first choice, ChaCha20, is plain Java.
        client.setCipherFactories(client.getCipherFactories().stream()
                .sorted(Comparator.comparing(factory -> !factory.getName().contains("-gcm")))
                .toList());
        CoreModuleProperties.NIO_WORKERS.set(client, 1);
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        CoreModuleProperties.IDLE_TIMEOUT.set(client, Duration.ZERO);
        CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, HEARTBEAT);
        CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, MAX_MISSED_HEARTBEATS);
        return client;
    }
}
