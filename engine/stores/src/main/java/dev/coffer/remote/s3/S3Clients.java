package dev.coffer.remote.s3;

import dev.coffer.error.SetupException;
import dev.coffer.remote.Provider;
import dev.coffer.remote.RemoteOptions;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Sets the SDK up to make one plain request for each call, and to look nowhere that it was not told to. */
final class S3Clients {
    private static final int MAX_CONNECTIONS = 256;

    private S3Clients() {}

    static S3Client create(RemoteOptions options, StoreClock clock) {
        if (options.region() == null && !options.ambientCredentials()) {
            throw new SetupException("Set %s to the bucket's region, or %s for a store that is not Amazon's."
                    .formatted(options.setting("REGION"), options.setting("ENDPOINT")));
        }
        // A bucket in the path needs no name in the DNS. Only Amazon wants it in the host.
        boolean pathStyle = options.endpoint() != null && Provider.guess("s3", options.endpoint()) != Provider.S3;
        var overrides = ClientOverrideConfiguration.builder()
                .addExecutionInterceptor(clock)
                .retryStrategy(AwsRetryStrategy.doNotRetry());
        if (!options.ambientCredentials()) {
            overrides.defaultProfileFile(ProfileFile.aggregator().build());
        }
        S3ClientBuilder builder = S3Client.builder()
                .credentialsProvider(credentials(options))
                // The mode "auto", which the environment can ask for, calls the metadata service.
                .defaultsMode(DefaultsMode.STANDARD)
                .overrideConfiguration(overrides.build())
                // Many compatible stores refuse the newer checksums and the chunked bodies that carry them.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .addPlugin(LegacyMd5Plugin.create())
                .putAuthScheme(new HeaderSigning())
                .serviceConfiguration(s3 -> s3.pathStyleAccessEnabled(pathStyle)
                        .chunkedEncodingEnabled(false)
                        .expectContinueEnabled(false))
                .httpClientBuilder(Apache5HttpClient.builder()
                        .maxConnections(MAX_CONNECTIONS)
                        .expectContinueEnabled(false)
                        .connectionTimeout(options.stall())
                        .connectionAcquisitionTimeout(options.stall())
                        .socketTimeout(options.stall()));
        if (options.endpoint() != null) {
            builder.endpointOverride(options.endpoint());
        }
        if (options.region() != null) {
            builder.region(Region.of(options.region()));
        }
        try {
            return builder.build();
        } catch (SdkClientException e) {
            throw new SetupException(
                    "Cannot set up %s. Check %s and %s: %s"
                            .formatted(options, options.setting("REGION"), options.setting("ENDPOINT"), e.getMessage()),
                    e);
        }
    }

    private static AwsCredentialsProvider credentials(RemoteOptions options) {
        if (options.user() != null && options.secret() != null) {
            return StaticCredentialsProvider.create(AwsBasicCredentials.create(options.user(), options.secret()));
        }
        if (options.ambientCredentials() && options.user() == null && options.secret() == null) {
            return DefaultCredentialsProvider.builder().build();
        }
        throw new SetupException("Set %s to the access key's id and %s to its secret, or neither and %s to true."
                .formatted(options.setting("USER"), options.setting("SECRET"), options.setting("AMBIENT_CREDENTIALS")));
    }
}
