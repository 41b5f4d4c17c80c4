package dev.coffer.remote;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who keeps a store, which decides its defaults. */
public enum Provider {
    GENERIC(Long.MAX_VALUE, ""),
    S3(5_000_000_000L, "amazonaws.com"),
    B2(5_000_000_000L, "backblazeb2.com"),
    R2(5_000_000_000L, "r2.cloudflarestorage.com"),
    WASABI(5_000_000_000L, "wasabisys.com"),
    GCS(5L << 40, "storage.googleapis.com"),
    AZURE(5000L << 20, "blob.core.windows.net"),
    FAT32((4L << 30) - 1, "");

    /** What servers without regions expect in a signature. */
    private static final String FIRST_REGION = "us-east-1";

    private static final Pattern REGION_IN_HOST =
            Pattern.compile("(?:^|\\.)s3[.-](?:[\\w.]+\\.)?([a-z]{2}(?:-[a-z]+)+-\\d+)\\.");

    private final long maxObjectBytes;
    private final String domain;

    Provider(long maxObjectBytes, String domain) {
        this.maxObjectBytes = maxObjectBytes;
        this.domain = domain;
    }

    public static Provider guess(String scheme, @Nullable URI endpoint) {
        return switch (scheme) {
            case "azure" -> AZURE;
            case "gs" -> GCS;
            case "s3" ->
                endpoint == null
                        ? S3
                        : Stream.of(S3, B2, R2, WASABI, GCS)
                                .filter(provider -> ("." + hostOf(endpoint)).endsWith("." + provider.domain))
                                .findAny()
                                .orElse(GENERIC);
            default -> GENERIC;
        };
    }

    /** The most that one request can put. */
    public long maxObjectBytes() {
        return maxObjectBytes;
    }

    /** For how many days an object is billed, however soon it is deleted. */
    public int leastBilledDays(@Nullable String storageClass) {
        String name = requireNonNullElse(storageClass, "").toUpperCase(Locale.ROOT);
        return switch (this) {
            case WASABI -> 90;
            case S3 ->
                Map.of("STANDARD_IA", 30, "ONEZONE_IA", 30, "GLACIER_IR", 90, "GLACIER", 90, "DEEP_ARCHIVE", 180)
                        .getOrDefault(name, 0);
            case R2 -> name.equals("STANDARD_IA") ? 30 : 0;
            case GCS -> Map.of("NEARLINE", 30, "COLDLINE", 90, "ARCHIVE", 365).getOrDefault(name, 0);
            case AZURE -> Map.of("COOL", 30, "COLD", 90, "ARCHIVE", 180).getOrDefault(name, 0);
            case GENERIC, B2, FAT32 -> 0;
        };
    }

    /** The S3 endpoint that follows from a region. Amazon's SDK knows its own. */
    public Optional<URI> endpointIn(@Nullable String region) {
        return switch (this) {
            case B2, WASABI -> Optional.ofNullable(region).map(name -> URI.create("https://s3." + name + "." + domain));
            case GCS -> Optional.of(URI.create("https://" + domain));
            default -> Optional.empty();
        };
    }

    /** The region to sign S3 requests to an endpoint with. */
    public String regionAt(URI endpoint) {
        Matcher named = REGION_IN_HOST.matcher(hostOf(endpoint));
        return this == R2 || this == GCS ? "auto" : named.find() ? named.group(1) : FIRST_REGION;
    }

    private static String hostOf(URI endpoint) {
        return String.valueOf(endpoint.getHost()).toLowerCase(Locale.ROOT);
    }
}
