package dev.coffer.remote.s3;

import dev.coffer.error.SetupException;
import dev.coffer.error.StorageException;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;

/** The repository's folder in a bucket, and the client that reaches it. No SDK exception gets out of a call. */
final class Bucket implements AutoCloseable {
    interface Call<T> {
        T on(S3Client client) throws IOException;
    }

    private final RemoteOptions options;
    private final String name;
    private final String prefix;
    private final S3Client client;

    Bucket(RemoteOptions options) {
        // Not getHost(), which has no answer for a name with an underscore.
        String authority = options.url().getAuthority();
        if (authority == null || authority.contains(":")) {
            throw new SetupException("%s must be s3://BUCKET or s3://BUCKET/FOLDER. The server's address goes in %s."
                    .formatted(options.setting("URL"), options.setting("ENDPOINT")));
        }
        this.options = options;
        this.name = authority.substring(authority.indexOf('@') + 1);
        this.prefix = options.prefix();
        this.client = S3Clients.create(options);
    }

    <T> T call(String verb, Object subject, Call<T> call) {
        try {
            return call.on(client);
        } catch (SdkException | IOException | UncheckedIOException e) {
            throw new S3Failures(options).of(verb, subject.toString(), e);
        }
    }

    String name() {
        return name;
    }

    String key(ObjectName object) {
        return prefix + object.path();
    }

    /** How the keys of a kind begin. */
    String prefix(ObjectKind kind) {
        return prefix + kind.folder() + (kind.single() ? "" : "/");
    }

    Optional<ObjectName> parse(ObjectKind kind, String key) {
        return key.startsWith(prefix) ? ObjectName.parse(kind, key.substring(prefix.length())) : Optional.empty();
    }

    StorageException brokenListing(Object subject) {
        return new StorageException("The listing of %s in %s is not whole, and does not say where it goes on. Check %s."
                .formatted(subject, options, options.setting("ENDPOINT")));
    }

    @Override
    public String toString() {
        return options.toString();
    }

    @Override
    public void close() {
        client.close();
    }
}
