package dev.coffer.server.setup;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import org.springframework.boot.web.server.context.WebServerInitializedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Tells the operator where things are, and how to make a first backup. It prints no secret. */
@Component
class Welcome {
    private final ListenAddress listen;
    private final Settings settings;
    private final StackedStore primary;
    private final Credentials credentials;

    Welcome(ListenAddress listen, Settings settings, StackedStore primary, Credentials credentials) {
        this.listen = listen;
        this.settings = settings;
        this.primary = primary;
        this.credentials = credentials;
    }

    @EventListener
    void print(WebServerInitializedEvent started) {
        String host = listen.address().isAnyLocalAddress() ? "127.0.0.1" : listen.host();
        String scheme = settings.tls().isOn() ? "https://" : "http://";
        String url = requireNonNullElse(
                settings.publicUrl(),
                scheme + host + ":" + started.getWebServer().getPort());
        Secret passphrase = credentials.passphrase();
        Path tokenFile = credentials.adminToken().file();
        System.out.printf(
                """

                Coffer is ready.

                  Console      %1$s/
                  API          %1$s/docs
                  Repository   %2$s
                  Admin token  %3$s
                  Passphrase   %4$s
                %5$s
                Try a backup:

                  echo hello | curl --fail-with-body -H "Authorization: Bearer %6$s" -T - "%1$s/api/v1/jobs/hello/snapshots?name=hello.txt"

                """,
                url,
                primary.store().location() + endpoint(),
                place(credentials.adminToken(), "COFFER_ADMIN_TOKEN"),
                place(passphrase, "COFFER_PASSPHRASE"),
                credentials.firstStart()
                        ? "\nCopy the passphrase to a safe place now. Without it, no backup can be restored.\n"
                        : "",
                tokenFile == null
                        ? "$COFFER_ADMIN_TOKEN"
                        : "$(cat '" + tokenFile.toString().replace("'", "'\\''") + "')");
    }

    private String endpoint() {
        String endpoint = primary.variables().get(StoreSettings.PRIMARY + "ENDPOINT");
        return endpoint == null ? "" : " at " + endpoint;
    }

    private static String place(Secret secret, String variable) {
        return secret.file() == null ? "from " + variable : secret.file().toString();
    }
}
