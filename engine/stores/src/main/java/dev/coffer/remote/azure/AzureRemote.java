package dev.coffer.remote.azure;

import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.rest.PagedResponse;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.core.util.FluxUtil;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.models.AccessTier;
import com.azure.storage.blob.models.BlobDownloadHeaders;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobProperties;
import com.azure.storage.blob.models.BlobRange;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.blob.models.DownloadRetryOptions;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.options.BlockBlobSimpleUploadOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import dev.coffer.error.FrozenException;
import dev.coffer.error.LockedException;
import dev.coffer.error.NotFoundException;
import dev.coffer.remote.Remote;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.remote.cloud.RangeBody;
import dev.coffer.remote.cloud.Transfers;
import dev.coffer.remote.cloud.Watchdog;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import dev.coffer.store.Warmth;
import dev.coffer.tree.Page;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Block blobs in a container: {@code azure://container/prefix}. */
public final class AzureRemote implements Remote {
    private static final int PAGE_OBJECTS = 1000;
    private static final int SEND_BYTES = 64 * 1024;

    private final RemoteOptions options;
    private final @Nullable AccessTier bulkTier;
    private final BlobContainerClient container;
    private final Watchdog watchdog;

    public AzureRemote(RemoteOptions options) {
        this.options = options;
        this.bulkTier = AzureClients.tier(options);
        this.container = AzureClients.container(options);
        // The SDK waits inside `synchronized` for a page. A few virtual threads there would stop all others for good.
        this.watchdog = new Watchdog(
                options.stall(),
                options.url().toString(),
                Thread.ofPlatform().daemon().factory());
    }

    @Override
    public void put(ObjectName name, Payload payload) {
        byte[] md5 = Transfers.md5(name, payload);
        try {
            call(name.path(), pulse -> {
                try (InputStream in = pulse.follow(payload.source().open())) {
                    BinaryData body = BinaryData.fromFlux(
                                    FluxUtil.toFluxByteBuffer(in, SEND_BYTES), payload.size(), false)
                            .block();
                    var upload = new BlockBlobSimpleUploadOptions(body)
                            .setContentMd5(md5)
                            .setTier(payload.bulk() == null ? null : bulkTier);
                    return blob(name).uploadWithResponse(upload, null, Context.NONE);
                }
            });
        } catch (FrozenException | LockedException e) {
            // Such a blob cannot be overwritten, and may come from an attempt whose reply was lost.
            if (properties(name)
                    .filter(blob -> Arrays.equals(blob.getContentMd5(), md5))
                    .isEmpty()) {
                throw e;
            }
        }
    }

    @Override
    public byte[] read(ObjectName name, long offset, int maxLength) {
        return call(name.path(), pulse -> {
            RangeBody body = new RangeBody(offset, maxLength, pulse, options);
            BlobRange range = new BlobRange(offset, (long) body.askedLength());
            DownloadRetryOptions once = new DownloadRetryOptions().setMaxRetryRequests(0);
            try {
                BlobDownloadHeaders headers = blob(name)
                        .downloadStreamWithResponse(body, range, once, null, false, null, Context.NONE)
                        .getDeserializedHeaders();
                return body.finish(headers.getContentRange(), headers.getContentLength());
            } catch (BlobStorageException e) {
                if (e.getStatusCode() == 416) {
                    return new byte[0];
                }
                throw e;
            }
        });
    }

    @Override
    public OptionalLong size(ObjectName name) {
        return properties(name).map(blob -> OptionalLong.of(blob.getBlobSize())).orElseGet(OptionalLong::empty);
    }

    @Override
    public Warmth warmth(ObjectName name) {
        return properties(name)
                .filter(blob -> AccessTier.ARCHIVE.equals(blob.getAccessTier()))
                .map(blob -> blob.getArchiveStatus() == null ? Warmth.FROZEN : Warmth.THAWING)
                .orElse(Warmth.READY);
    }

    /** To Hot, the one tier with no minimum stay. The blob remains there: Azure has no passing copy. */
    @Override
    public Warmth thaw(ObjectName name) {
        Warmth warmth = warmth(name);
        if (warmth != Warmth.FROZEN) {
            return warmth;
        }
        call(
                name.path(),
                pulse -> blob(name).setAccessTierWithResponse(AccessTier.HOT, null, null, null, Context.NONE));
        return warmth(name);
    }

    @Override
    public Page list(ObjectKind kind, @Nullable String cursor) {
        ListBlobsOptions query = new ListBlobsOptions()
                .setPrefix(options.prefix() + kind.folder() + (kind.single() ? "" : "/"))
                .setMaxResultsPerPage(PAGE_OBJECTS);
        return call(kind.folder(), pulse -> {
            PagedResponse<BlobItem> page = container
                    .listBlobs(query, cursor, null)
                    .iterableByPage()
                    .iterator()
                    .next();
            if (!String.valueOf(page.getHeaders().getValue(HttpHeaderName.CONTENT_TYPE))
                    .contains("xml")) {
                throw new IOException("it is not a list of blobs");
            }
            String next = page.getContinuationToken();
            return new Page(
                    page.getValue().stream()
                            .flatMap(item -> listed(kind, item).stream())
                            .toList(),
                    next == null || next.isEmpty() ? List.of() : List.of(next));
        });
    }

    @Override
    public void delete(ObjectName name) {
        var unused = ifPresent(name, pulse -> blob(name).deleteWithResponse(null, null, null, Context.NONE));
    }

    @Override
    public String location() {
        return options.url().toString();
    }

    /** The SDK's client cannot be closed. Its connections end when it is collected. */
    @Override
    public void close() {}

    private Optional<Store.Listed> listed(ObjectKind kind, BlobItem item) {
        return ObjectName.parse(kind, item.getName().substring(options.prefix().length()))
                .map(name -> new Store.Listed(name, item.getProperties().getContentLength()));
    }

    private Optional<BlobProperties> properties(ObjectName name) {
        return ifPresent(name, pulse -> blob(name).getProperties());
    }

    private BlockBlobClient blob(ObjectName name) {
        return container.getBlobClient(options.prefix() + name.path()).getBlockBlobClient();
    }

    private <T> Optional<T> ifPresent(ObjectName name, Watchdog.Call<T> call) {
        try {
            return Optional.of(call(name.path(), call));
        } catch (NotFoundException e) {
            return Optional.empty();
        }
    }

    private <T> T call(String path, Watchdog.Call<T> call) {
        try {
            return watchdog.watch(call);
        } catch (BlobStorageException e) {
            throw new AzureFailures(options).of(e, path);
        } catch (IOException | RuntimeException e) {
            throw Transfers.failure(e, options);
        }
    }
}
