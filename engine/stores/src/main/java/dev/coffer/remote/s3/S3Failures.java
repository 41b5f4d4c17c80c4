package dev.coffer.remote.s3;

import dev.coffer.error.CofferException;
import dev.coffer.error.FrozenException;
import dev.coffer.error.LockedException;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.remote.HttpTimes;
import dev.coffer.remote.RemoteOptions;
import java.security.cert.CertificateException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Tells a failure that may pass from one that needs the operator, and says what to look at. */
record S3Failures(RemoteOptions options) {
    private static final int MAX_QUOTED_CHARS = 300;

    /** Wasabi says 410 for a connection that broke. */
    private static final Set<Integer> PASSING_STATUSES = Set.of(408, 410, 429, 499);

    private static final Set<String> PASSING_CODES = Set.of(
            "BadDigest",
            "ConditionalRequestConflict",
            "ExpiredToken",
            "IncompleteBody",
            "InternalError",
            "OperationAborted",
            "RequestRateLimitExceeded",
            "RequestTimeout",
            // The SDK has noted the difference, and signs the next request by the store's clock.
            "RequestTimeTooSkewed",
            "SlowDown");
    private static final Set<String> FULL_CODES =
            Set.of("QuotaExceeded", "StorageQuotaExceeded", "XMinioAdminBucketQuotaExceeded", "XMinioStorageFull");

    static String code(S3Exception e) {
        return e.awsErrorDetails() == null
                ? ""
                : Objects.toString(e.awsErrorDetails().errorCode(), "");
    }

    /** @param subject the path of an object or a folder */
    CofferException of(String verb, String subject, Exception failure) {
        String start = "Cannot %s %s in %s: ".formatted(verb, subject, options);
        if (!(failure instanceof S3Exception refusal)) {
            if (Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                    .anyMatch(CertificateException.class::isInstance)) {
                return new StorageException(
                        start + "its certificate is not trusted. Check " + options.setting("ENDPOINT")
                                + ", or add the issuer to Java's trust store.",
                        failure);
            }
            return new UnavailableException(start + quote(failure.getMessage()), failure);
        }
        String code = code(refusal);
        int status = refusal.statusCode();
        // The SDK's exception is not kept as the cause: some servers repeat the request's credentials in their message.
        String said = start + "%d %s. ".formatted(status, quote(code + " " + explanation(refusal)));
        if (code.equals("NoSuchKey") || code.equals("NoSuchVersion")) {
            return new NotFoundException(subject + " is missing from " + options + ".");
        }
        if (code.equals("InvalidObjectState")) {
            return new FrozenException(subject + " in " + options + " lies in cold storage and must be thawed first.");
        }
        if (verb.equals("delete") && explanation(refusal).matches("(?is).*(object lock|WORM).*")) {
            return new LockedException(said.strip());
        }
        if (status == 507 || FULL_CODES.contains(code)) {
            return new NoSpaceException(said + "Free some space there, or raise the quota.");
        }
        if ((status >= 500 && status != 501) || PASSING_STATUSES.contains(status) || PASSING_CODES.contains(code)) {
            return new UnavailableException(said.strip(), null, HttpTimes.retryAfter(name -> header(refusal, name)));
        }
        return new StorageException(said + remedy(refusal));
    }

    private String remedy(S3Exception refusal) {
        return switch (code(refusal)) {
            case "NoSuchBucket", "InvalidBucketName" -> "Make the bucket, or correct " + options.setting("URL") + ".";
            case "InvalidAccessKeyId" -> "Check " + options.setting("USER") + ".";
            case "SignatureDoesNotMatch" -> "Check " + options.setting("SECRET") + ".";

            case "InvalidStorageClass" -> "Check " + options.setting("STORAGE_CLASS") + ".";
            case "EntityTooLarge" -> "Lower " + options.setting("MAX_OBJECT_SIZE") + ".";
            case "AccessDenied" -> "Check what the key in " + options.setting("USER") + " is allowed to do.";
            default ->
                header(refusal, "x-amz-bucket-region")
                        .filter(region -> !region.equals(options.region()))
                        .map(region -> "Set %s to %s.".formatted(options.setting("REGION"), quote(region)))
                        .orElse("Check %s and %s.".formatted(options.setting("ENDPOINT"), options.setting("REGION")));
        };
    }

    private static String explanation(S3Exception refusal) {
        return refusal.awsErrorDetails() == null
                ? ""
                : Objects.toString(refusal.awsErrorDetails().errorMessage(), "");
    }

    private String quote(@Nullable String text) {
        String line = String.valueOf(text).replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
        if (options.secret() != null) {
            line = line.replace(options.secret(), "(secret)");
        }
        return line.substring(0, Math.min(line.length(), MAX_QUOTED_CHARS)).replaceAll("\\.$", "");
    }

    private static Optional<String> header(S3Exception refusal, String name) {
        return Optional.ofNullable(refusal.awsErrorDetails())
                .map(details -> details.sdkHttpResponse())
                .flatMap(response -> response.firstMatchingHeader(name));
    }
}
