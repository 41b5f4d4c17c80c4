package dev.coffer.remote.s3;

import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.http.auth.aws.scheme.AwsV4AuthScheme;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.http.auth.spi.signer.AsyncSignRequest;
import software.amazon.awssdk.http.auth.spi.signer.AsyncSignedRequest;
import software.amazon.awssdk.http.auth.spi.signer.SignRequest;
import software.amazon.awssdk.http.auth.spi.signer.SignedRequest;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;
import software.amazon.awssdk.identity.spi.IdentityProvider;
import software.amazon.awssdk.identity.spi.IdentityProviders;

/**
 * Signs the headers of a request that has a Content-MD5, and not its body. Without TLS the SDK would hash each pack a
 * second time, and so would the server, though a pack is authenticated by its own seals.
 */
final class HeaderSigning implements AwsV4AuthScheme, AwsV4HttpSigner {
    private final AwsV4AuthScheme usual = AwsV4AuthScheme.create();

    @Override
    public String schemeId() {
        return usual.schemeId();
    }

    @Override
    public IdentityProvider<AwsCredentialsIdentity> identityProvider(IdentityProviders providers) {
        return usual.identityProvider(providers);
    }

    @Override
    public AwsV4HttpSigner signer() {
        return this;
    }

    @Override
    public SignedRequest sign(SignRequest<? extends AwsCredentialsIdentity> request) {
        // A query marks a call about an object, whose body is small and has no seal.
        if (request.request().numRawQueryParameters() > 0
                || request.request().firstMatchingHeader("Content-MD5").isEmpty()) {
            return usual.signer().sign(request);
        }
        SignedRequest headers = usual.signer()
                .sign(request.toBuilder()
                        .payload(null)
                        .putProperty(PAYLOAD_SIGNING_ENABLED, false)
                        .build());
        return headers.toBuilder().payload(request.payload().orElse(null)).build();
    }

    @Override
    public CompletableFuture<AsyncSignedRequest> signAsync(AsyncSignRequest<? extends AwsCredentialsIdentity> request) {
        return usual.signer().signAsync(request);
    }
}
