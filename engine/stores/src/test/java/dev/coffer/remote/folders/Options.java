package dev.coffer.remote.folders;

import dev.coffer.remote.Provider;
import dev.coffer.remote.RemoteOptions;
import java.net.URI;
import java.time.Duration;

public final class Options {
    private Options() {}

    public static RemoteOptions of(String url, String user, String secret, String hostKey, Duration stall) {
        return new RemoteOptions(
                URI.create(url),
                Provider.GENERIC,
                null,
                null,
                user,
                secret,
                false,
                hostKey,
                null,
                null,
                stall,
                "COFFER_STORE_",
                null);
    }

    public static RemoteOptions at(String url, RemoteOptions others) {
        return of(url, others.user(), others.secret(), others.hostKey(), others.stall());
    }
}
