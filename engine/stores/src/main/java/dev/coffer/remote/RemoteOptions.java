package dev.coffer.remote;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a store. Each protocol reads what it has a use for, and throws a {@code SetupException} for what it lacks.
 *
 * @param user the access key id, the storage account or the login
 * @param secret what proves the user: a key, a token, a password or the text of a key file
 * @param ambientCredentials whether an SDK may look for credentials in its usual places, the metadata service included
 * @param hostKey what an SFTP server must prove itself with
 * @param storageClass for packs of data, in the provider's own word
 * @param stall how long a connection may be silent
 * @param settingsPrefix how the names of this store's settings begin in messages, such as {@code COFFER_STORE_}
 * @param asOf the moment at which a versioned bucket is to be seen, for reading only
 */
public record RemoteOptions(
        URI url,
        Provider provider,
        @Nullable URI endpoint,
        @Nullable String region,
        @Nullable String user,
        @Nullable String secret,
        boolean ambientCredentials,
        @Nullable String hostKey,
        @Nullable String storageClass,
        @Nullable Lock lock,
        Duration stall,
        String settingsPrefix,
        @Nullable Instant asOf) {

    /** How long Object Lock keeps what a snapshot needs, and whether an account with special rights can lift that. */
    public record Lock(Duration period, boolean governance) {}

    /** The folder of the repository in its bucket: empty, or ending in a slash. */
    public String prefix() {
        String path = url.getPath().replaceAll("^/+|/+$", "");
        return path.isEmpty() ? "" : path + "/";
    }

    /** The name of a setting, such as {@code SECRET}, as the operator knows it. */
    public String setting(String name) {
        return settingsPrefix + name;
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
