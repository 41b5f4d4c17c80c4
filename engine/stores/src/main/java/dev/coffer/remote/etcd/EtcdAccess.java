package dev.coffer.remote.etcd;

import dev.coffer.error.SetupException;
import io.etcd.jetcd.Client;
import io.etcd.jetcd.ClientBuilder;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Where etcd is, and the PEM files for its TLS.
 *
 * @param authority signs etcd's certificate; without it, the JDK's authorities count
 * @param certificate this node's own, with its {@code key}, if etcd asks for one
 */
public record EtcdAccess(
        List<URI> endpoints,
        @Nullable Path authority,
        @Nullable Path certificate,
        @Nullable Path key) {
    /** The largest reply lists the pins of all running backups. */
    private static final int MAX_REPLY_BYTES = 32 << 20;

    /** Reads the files anew, and connects at the first call. */
    Client connect() {
        ClientBuilder client = Client.builder()
                .endpoints(endpoints)
                .maxInboundMessageSize(MAX_REPLY_BYTES)
                .waitForReady(false)
                .retryMaxAttempts(0);
        try {
            if (endpoints.getFirst().getScheme().equals("https")) {
                client.sslContext(tls -> {
                    if (authority != null) {
                        tls.trustManager(authority.toFile());
                    }
                    if (certificate != null && key != null) {
                        tls.keyManager(certificate.toFile(), key.toFile());
                    }
                });
            }
        } catch (SSLException | IllegalArgumentException e) {
            throw new SetupException("The TLS files for etcd cannot be used. " + e.getMessage(), e);
        }
        return client.build();
    }
}
