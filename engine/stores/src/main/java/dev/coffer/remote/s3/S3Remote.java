package dev.coffer.remote.s3;

import dev.coffer.error.NotFoundException;
import dev.coffer.remote.Remote;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import dev.coffer.store.Warmth;
import dev.coffer.tree.Page;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.services.s3.model.HeadObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.utils.FunctionalUtils;

/** A folder in a bucket of Amazon S3, or of a store that speaks its protocol. */
public final class S3Remote implements Remote {
    private final Bucket bucket;
    private final @Nullable String storageClass;

    public S3Remote(RemoteOptions options) {
        this.bucket = new Bucket(options);
        this.storageClass = options.storageClass();
    }

    @Override
    public void put(ObjectName name, Payload payload) {
        String md5 = Base64.getEncoder().encodeToString(Md5.of(name, payload));
        ContentStreamProvider bytes =
                ContentStreamProvider.fromInputStreamSupplier(FunctionalUtils.safeSupplier(payload.source()::open));
        bucket.call(
                "write",
                name,
                s3 -> s3.putObject(
                        put -> put.bucket(bucket.name())
                                .key(bucket.key(name))
                                .contentMD5(md5)
                                .storageClass(payload.bulk() == null ? null : storageClass),
                        RequestBody.fromContentProvider(bytes, payload.size(), "application/octet-stream")));
    }

    @Override
    public byte[] read(ObjectName name, long offset, int maxLength) {
        // No range is empty, and a missing object must still be noticed.
        int asked = Math.max(1, maxLength);
        byte[] bytes = bucket.call("read", name, s3 -> {
            try {
                var reply = s3.getObject(get -> get.bucket(bucket.name())
                        .key(bucket.key(name))
                        .range("bytes=" + offset + "-" + (offset + asked - 1)));
                return RangeReply.read(reply, offset, asked, location());
            } catch (S3Exception e) {
                if (e.statusCode() == 416) {
                    return new byte[0];
                }
                throw e;
            }
        });
        return maxLength == 0 ? new byte[0] : bytes;
    }

    @Override
    public OptionalLong size(ObjectName name) {
        return head(name).stream().mapToLong(HeadObjectResponse::contentLength).findAny();
    }

    @Override
    public Warmth warmth(ObjectName name) {
        return head(name).map(Glacier::warmth).orElse(Warmth.READY);
    }

    @Override
    public Warmth thaw(ObjectName name) {
        return head(name)
                .map(head -> Glacier.warmth(head) == Warmth.FROZEN
                        ? bucket.call("thaw", name, s3 -> Glacier.thaw(s3, bucket.name(), bucket.key(name), head))
                        : Glacier.warmth(head))
                .orElse(Warmth.READY);
    }

    private Optional<HeadObjectResponse> head(ObjectName name) {
        HeadObjectRequest request = HeadObjectRequest.builder()
                .bucket(bucket.name())
                .key(bucket.key(name))
                .build();
        try {
            return Optional.of(bucket.call("find", name, s3 -> {
                try {
                    return s3.headObject(request);
                } catch (S3Exception e) {
                    if (e.statusCode() >= 500 || e.statusCode() == 429) {
                        throw e;
                    }
                    // The reply to a HEAD has no body, so only a GET tells a missing object from a missing bucket.
                    var unused = read(name, 0, 1);
                    return s3.headObject(request);
                }
            }));
        } catch (NotFoundException e) {
            return Optional.empty();
        }
    }

    @Override
    public Page list(ObjectKind kind, @Nullable String cursor) {
        ListObjectsV2Response page = bucket.call(
                "list",
                kind.folder(),
                s3 -> s3.listObjectsV2(list ->
                        list.bucket(bucket.name()).prefix(bucket.prefix(kind)).continuationToken(cursor)));
        String next = page.nextContinuationToken();
        // Any web page reads as a listing with nothing in it, but for the word on whether that is all.
        if (page.isTruncated() == null
                || (page.isTruncated() && (next == null || next.isEmpty() || next.equals(cursor)))) {
            throw bucket.brokenListing(kind.folder());
        }
        List<Store.Listed> objects = page.contents().stream()
                .flatMap(object ->
                        bucket.parse(kind, object.key()).map(name -> new Store.Listed(name, object.size())).stream())
                .toList();
        return new Page(objects, page.isTruncated() ? List.of(next) : List.of());
    }

    @Override
    public void delete(ObjectName name) {
        try {
            bucket.call(
                    "delete",
                    name,
                    s3 -> s3.deleteObject(delete -> delete.bucket(bucket.name()).key(bucket.key(name))));
        } catch (NotFoundException e) {
            // Amazon calls this a success, and some others do not.
        }
    }

    @Override
    public String location() {
        return bucket.toString();
    }

    @Override
    public void close() {
        bucket.close();
    }
}
