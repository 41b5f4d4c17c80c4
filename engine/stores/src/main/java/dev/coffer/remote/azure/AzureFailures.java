package dev.coffer.remote.azure;

import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpResponse;
import com.azure.storage.blob.models.BlobStorageException;
import dev.coffer.error.CofferException;
import dev.coffer.error.FrozenException;
import dev.coffer.error.LockedException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.UnavailableException;
import dev.coffer.remote.HttpTimes;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.remote.cloud.Refusal;
import java.util.Objects;
import java.util.Optional;
import reactor.core.publisher.Mono;

/** Turns Azure's error codes into typed errors. */
record AzureFailures(RemoteOptions options) {
    /** The headers tell all. The SDK would parse the body too, and lose the status over a proxy's error page. */
    static Mono<HttpResponse> refuseUnparsed(HttpResponse reply) {
        return reply.getStatusCode() < 300
                ? Mono.just(reply)
                : reply.getBody().then(Mono.error(() -> new BlobStorageException("Refused.", reply, null)));
    }

    private static String code(BlobStorageException e) {
        return Objects.toString(e.getErrorCode(), "");
    }

    CofferException of(BlobStorageException e, String path) {
        String subject = path + " in " + options.url();
        return switch (code(e)) {
            case "BlobNotFound" -> new NotFoundException(path + " is missing from " + options.url() + ".");
            case "BlobArchived", "BlobBeingRehydrated" -> new FrozenException(subject + " is in the Archive tier.");
            case "BlobImmutableDueToPolicy", "BlobImmutableDueToLegalHold" ->
                new LockedException(subject + " is under an immutability policy or a legal hold.");
            case "Md5Mismatch" -> new UnavailableException(subject + " was garbled on its way.", null);
            default ->
                new Refusal(
                                e.getStatusCode(),
                                code(e),
                                HttpTimes.retryAfter(name -> Optional.ofNullable(
                                        e.getResponse().getHeaderValue(HttpHeaderName.fromString(name)))))
                        .toException(options, remedy(e));
        };
    }

    private String remedy(BlobStorageException e) {
        if (code(e).equals("ContainerNotFound")) {
            return "Create the container, or check " + options.setting("URL") + ".";
        }
        return switch (e.getStatusCode()) {
            case 401, 403 ->
                ("Check %s, %s, this machine's clock and the account's firewall. A SAS token must be unexpired, and allow"
                                + " read, write, delete and list.")
                        .formatted(options.setting("USER"), options.setting("SECRET"));
            case 409, 412 -> "Remove any lease or snapshot from the repository's blobs.";
            default -> "Check %s and %s.".formatted(options.setting("ENDPOINT"), options.setting("STORAGE_CLASS"));
        };
    }
}
