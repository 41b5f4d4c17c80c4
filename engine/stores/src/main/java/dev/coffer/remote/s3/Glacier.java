package dev.coffer.remote.s3;

import dev.coffer.store.Warmth;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.RestoreRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.StorageClass;
import software.amazon.awssdk.services.s3.model.Tier;

/** The storage classes whose objects cannot be read without asking first. */
final class Glacier {
    private static final int THAWED_DAYS = 7;

    private Glacier() {}

    static Warmth warmth(HeadObjectResponse head) {
        if (head.restore() != null) {
            return head.restore().contains("ongoing-request=\"true\"") ? Warmth.THAWING : Warmth.READY;
        }
        boolean cold = head.storageClass() == StorageClass.GLACIER
                || head.storageClass() == StorageClass.DEEP_ARCHIVE
                || head.archiveStatusAsString() != null;
        return cold ? Warmth.FROZEN : Warmth.READY;
    }

    static Warmth thaw(S3Client s3, String bucket, String key, HeadObjectResponse head) {
        var request = RestoreRequest.builder()
                // Intelligent-Tiering moves the object back instead of lending a copy, and refuses a number of days.
                .days(head.archiveStatusAsString() == null ? THAWED_DAYS : null)
                .glacierJobParameters(job -> job.tier(Tier.STANDARD));
        try {
            s3.restoreObject(restore ->
                    restore.bucket(bucket).key(key).versionId(head.versionId()).restoreRequest(request.build()));
        } catch (S3Exception e) {
            if (!S3Failures.code(e).equals("RestoreAlreadyInProgress")) {
                throw e;
            }
        }
        return Warmth.THAWING;
    }
}
