package dev.coffer.remote.folders;

import dev.coffer.error.SetupException;
import dev.coffer.remote.RemoteOptions;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * The host that a store's URL names, and who signs in there.
 *
 * @param host as in a URL, so with brackets if it is an IPv6 address
 * @param port -1 for the usual one
 */
public record Account(
        String host,
        int port,
        @Nullable String user,
        @Nullable String secret) {
    private static final int MAX_PORT = 65_535;

    public static Account of(RemoteOptions options) {
        URI url = options.url();
        String setting = options.setting("URL");
        if (url.getHost() == null
                || url.getPort() > MAX_PORT
                || url.getRawQuery() != null
                || url.getRawFragment() != null) {
            throw new SetupException(
                    "%s must look like %s://user@host:port/folder. In a user or a folder, write @, ? and # as %%40, %%3F and %%23."
                            .formatted(setting, url.getScheme()));
        }
        if (url.getRawUserInfo() != null && url.getRawUserInfo().contains(":")) {
            throw new SetupException(
                    "%s must hold no password. Give that in %s.".formatted(setting, options.setting("SECRET")));
        }
        if (url.getUserInfo() != null
                && options.user() != null
                && !url.getUserInfo().equals(options.user())) {
            throw new SetupException(
                    "%s and %s name different users. Leave one out.".formatted(setting, options.setting("USER")));
        }
        String secret = options.secret();
        return new Account(
                url.getHost(),
                url.getPort(),
                options.user() == null ? url.getUserInfo() : options.user(),
                secret == null ? null : secret.replaceAll("^\uFEFF|[\r\n]+$", ""));
    }

    @Override
    public String toString() {
        return host;
    }
}
