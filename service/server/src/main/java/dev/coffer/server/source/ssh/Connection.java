package dev.coffer.server.source.ssh;

import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.core.CoreModuleProperties;
import org.jspecify.annotations.Nullable;

/** A session with a host that has shown its pinned key. Cancelling the run closes it. */
public final class Connection implements AutoCloseable {
    /** A program may be silent for hours, but a host that misses this many heartbeats is gone. */
    private static final int MAX_MISSED_HEARTBEATS = 10;

    private static final Duration HEARTBEAT = Duration.ofSeconds(30);

    private final SshClient client;
    private final Run.Registration cancellation;
    private final ClientSession session;
    private final Run run;

    private Connection(SshClient client, Run.Registration cancellation, ClientSession session, Run run) {
        this.client = client;
        this.cancellation = cancellation;
        this.session = session;
        this.run = run;
    }

    public static Connection open(String host, int port, HostKey pinned, Login login, Run run) {
        String firstShown = null;
        for (String type : pinned.types()) {
            AtomicReference<@Nullable String> refused = new AtomicReference<>();
            SshClient client = newClient(type);
            client.setServerKeyVerifier((session, address, key) -> {
                boolean accepted = pinned.accepts(key);
                refused.set(accepted ? null : KeyUtils.getFingerPrint(key));
                return accepted;
            });
            client.start();
            Run.Registration cancellation = run.onCancel(() -> client.close(true));
            try {
                ClientSession session = Futures.await(client.connect(login.user(), host, port), run)
                        .verify()
                        .getSession();
                login.offerTo(session);
                Futures.await(session.auth(), run).verify();
                return new Connection(client, cancellation, session, run);
            } catch (IOException | RuntimeException e) {
                cancellation.close();
                client.stop();
                if (refused.get() == null) {
                    throw new WorkFailure(
                            "Could not sign in at %s, port %d. %s"
                                    .formatted(
                                            host,
                                            port,
                                            ExceptionUtils.getRootCause(e).getMessage()),
                            e);
                }
                firstShown = firstShown == null ? refused.get() : firstShown;
            }
        }
        throw new WorkFailure(
                "The host showed the key %s, which is not the one in source.hostKey, so it was sent nothing. If its key was replaced on purpose, pin the new one."
                        .formatted(firstShown));
    }

    public Remote start(Script script) {
        try {
            return new Remote(session.createExecChannel(script.command()), script, run);
        } catch (IOException e) {
            throw new WorkFailure("The host did not start " + script + ". " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        cancellation.close();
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
        CoreModuleProperties.NIO_WORKERS.set(client, 1);
        CoreModuleProperties.IDLE_TIMEOUT.set(client, Duration.ZERO);
        CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, HEARTBEAT);
        CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, MAX_MISSED_HEARTBEATS);
        return client;
    }
}
