package dev.coffer.remote.s3;

import dev.coffer.error.NotFoundException;
import dev.coffer.error.SetupException;
import dev.coffer.error.StorageException;
import dev.coffer.remote.Provider;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.HeadObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** The repository's folder in a bucket, and the client that reaches it. No SDK exception gets out of a call. */
final class Bucket implements AutoCloseable {
    interface Call<T> {
        T on(S3Client client) throws IOException;
    }

    private final RemoteOptions options;
    private final String name;
    private final String prefix;
    private final StoreClock clock = new StoreClock();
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
        this.client = S3Clients.create(options, clock);
    }

    <T> T call(String verb, Object subject, Call<T> call) {
        try {
            return call.on(client);
        } catch (SdkException | IOException | UncheckedIOException e) {
            throw new S3Failures(options).of(verb, subject.toString(), e);
        }
    }

    byte[] read(ObjectName object, @Nullable String version, long offset, int maxLength) {
        // No range is empty, and a missing object must still be noticed.
        int asked = Math.max(1, maxLength);
        byte[] bytes = call("read", object, s3 -> {
            try {
                var reply = s3.getObject(get -> get.bucket(name)
                        .key(key(object))
                        .versionId(version)
                        .range("bytes=" + offset + "-" + (offset + asked - 1)));
                return RangeReply.read(reply, offset, asked, toString());
            } catch (S3Exception e) {
                if (e.statusCode() == 416) {
                    return new byte[0];
                }
                throw e;
            }
        });
        return maxLength == 0 ? new byte[0] : bytes;
    }

    Optional<HeadObjectResponse> head(ObjectName object, @Nullable String version) {
        HeadObjectRequest request = HeadObjectRequest.builder()
                .bucket(name)
                .key(key(object))
                .versionId(version)
                .build();
        try {
            return Optional.of(call("find", object, s3 -> {
                try {
                    return s3.headObject(request);
                } catch (S3Exception e) {
                    if (e.statusCode() >= 500 || e.statusCode() == 429) {
                        throw e;
                    }
                    // The reply to a HEAD has no body, so only a GET tells a missing object from a missing bucket.
                    var unused = read(object, version, 0, 1);
                    return s3.headObject(request);
                }
            }));
        } catch (NotFoundException e) {
            return Optional.empty();
        }
    }

    /** Returns whether that made a delete marker, or removed one. */
    boolean delete(ObjectName object, @Nullable String version) {
        try {
            return Boolean.TRUE.equals(call(
                            "delete",
                            object,
                            s3 -> s3.deleteObject(delete ->
                                    delete.bucket(name).key(key(object)).versionId(version)))
                    .deleteMarker());
        } catch (NotFoundException e) {
            // Amazon calls this a success, and some others do not.
            return false;
        }
    }

    /** By the store's clock. There must have been a reply. */
    Instant now() {
        return clock.now()
                .orElseThrow(() -> new StorageException(
                        options + " gives no Date with its replies, so the end of a lock cannot be worked out."));
    }

    NotFoundException missing(ObjectName object) {
        return new NotFoundException(object + " is missing from " + options + ".");
    }

    Provider provider() {
        return options.provider();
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
