package dev.coffer.server.setup;

import dev.coffer.error.SetupException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.ssl.SslBundleRegistrar;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundleRegistry;
import org.springframework.boot.web.server.ConfigurableWebServerFactory;
import org.springframework.boot.web.server.Ssl;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Turns TLS on, and takes up a renewed certificate. It compares the files' contents, since watching misses swapped
 * links and network disks.
 */
@Component
class TlsCertificate implements SslBundleRegistrar, WebServerFactoryCustomizer<ConfigurableWebServerFactory> {
    private static final Logger LOG = LoggerFactory.getLogger(TlsCertificate.class);
    private static final String BUNDLE = "coffer";

    private final Settings.Tls settings;
    private volatile @Nullable SslBundleRegistry registry;
    private volatile @Nullable PemPair served;
    private String lastFault = "";

    TlsCertificate(Settings settings) {
        this.settings = settings.tls();
    }

    @Override
    public void registerBundles(SslBundleRegistry bundles) {
        if (settings.isOn()) {
            PemPair pair = PemPair.read(settings);
            bundles.registerBundle(BUNDLE, pair.toBundle());
            served = pair;
            registry = bundles;
        }
    }

    @Override
    public void customize(ConfigurableWebServerFactory server) {
        if (settings.isOn()) {
            server.setSsl(Ssl.forBundle(BUNDLE));
        }
    }

    @Scheduled(initialDelay = 3, fixedDelay = 3, timeUnit = TimeUnit.SECONDS)
    void reload() {
        SslBundleRegistry bundles = registry;
        if (bundles == null) {
            return;
        }
        try {
            PemPair pair = PemPair.read(settings);
            if (!pair.equals(served)) {
                SslBundle renewed = pair.toBundle();
                bundles.updateBundle(BUNDLE, renewed);
                served = pair;
                LOG.info("The renewed TLS certificate is in use.");
            }
            lastFault = "";
        } catch (SetupException e) {
            if (!e.getMessage().equals(lastFault)) {
                lastFault = e.getMessage();
                LOG.warn("The old TLS certificate stays in use. {}", lastFault);
            }
        }
    }
}
