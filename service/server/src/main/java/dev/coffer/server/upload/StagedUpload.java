package dev.coffer.server.upload;

import dev.coffer.backup.StagedContent;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.InvalidInputException;
import dev.coffer.records.RecordType;
import dev.coffer.store.ObjectKind;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An upload that comes in several requests, as the repository keeps it.
 *
 * @param owner the subject of the caller who began it
 * @param length null while the client has not said
 * @param interrupted whether the last request that brought bytes did not end well
 * @param snapshot what it has become, once it is committed
 */
record StagedUpload(
        String job,
        String owner,
        UploadOptions options,
        @Nullable Long length,
        StagedContent content,
        boolean interrupted,
        Instant expiresAt,
        @Nullable RandomId snapshot) {
    static final String LIST = "uploads";
    static final RecordType<StagedUpload> TYPE =
            new RecordType<>(ObjectKind.SETTING, "upload", StagedUpload.class, StagedUpload::lists);

    static String listOfOpen(String owner) {
        return "open-uploads/" + owner;
    }

    long offset() {
        return content.size();
    }

    boolean hasAllBytes() {
        return length != null && offset() == length;
    }

    StagedUpload withLength(long declared) {
        if (declared < offset() || (length != null && length != declared)) {
            throw new InvalidInputException(
                    "Upload-Length is %d, which differs from what was declared or is less than what was sent."
                            .formatted(declared));
        }
        return new StagedUpload(job, owner, options, declared, content, interrupted, expiresAt, snapshot);
    }

    StagedUpload withContent(StagedContent more, boolean stillInterrupted, Instant newExpiry) {
        return new StagedUpload(job, owner, options, length, more, stillInterrupted, newExpiry, snapshot);
    }

    /** The parts are let go; the snapshot holds what it needs of them. */
    StagedUpload committedAs(RandomId id) {
        return new StagedUpload(
                job,
                owner,
                options,
                offset(),
                new StagedContent(List.of(), List.of(), offset(), 0),
                false,
                expiresAt,
                id);
    }

    private List<String> lists() {
        return snapshot == null ? List.of(LIST, listOfOpen(owner), StagedContent.HOLDERS) : List.of(LIST);
    }
}
