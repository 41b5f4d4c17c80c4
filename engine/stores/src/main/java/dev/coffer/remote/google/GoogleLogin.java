package dev.coffer.remote.google;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.http.HttpRequest;
import com.google.api.client.http.HttpRequestInitializer;
import com.google.api.client.http.HttpTransport;
import com.google.api.services.storage.StorageScopes;
import com.google.auth.Retryable;
import com.google.auth.http.HttpCredentialsAdapter;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import dev.coffer.concurrent.Mutex;
import dev.coffer.error.SetupException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.remote.RemoteOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Puts an access token on each request. */
final class GoogleLogin implements HttpRequestInitializer {
    private final RemoteOptions options;
    private final HttpTransport transport;
    private final Mutex finding = new Mutex();
    private @Nullable GoogleCredentials credentials;

    private GoogleLogin(RemoteOptions options, HttpTransport transport) {
        this.options = options;
        this.transport = transport;
        String secret = options.secret();
        this.credentials = secret == null ? null : scoped(serviceAccount(secret));
    }

    static HttpRequestInitializer of(RemoteOptions options, HttpTransport transport) {
        if (options.secret() != null || options.ambientCredentials()) {
            return new GoogleLogin(options, transport);
        }
        if (options.endpoint() == null) {
            throw new SetupException("Set %s to the path of a service account's JSON key, or set %s=true."
                    .formatted(options.setting("SECRET_FILE"), options.setting("AMBIENT_CREDENTIALS")));
        }
        return anonymous -> {};
    }

    @Override
    public void initialize(HttpRequest request) {
        try {
            new HttpCredentialsAdapter(finding.get(this::credentials)).initialize(request);
        } catch (IOException e) {
            if (e instanceof Retryable refusal && !refusal.isRetryable()) {
                throw new StorageException(
                        "Google refused the login for %s. Check %s, that the key is still active, and this machine's clock."
                                .formatted(options.url(), options.setting("SECRET")),
                        e);
            }
            throw new UnavailableException(
                    "No access token came for %s (%s)."
                            .formatted(
                                    options.url(),
                                    ExceptionUtils.getRootCause(e).getClass().getSimpleName()),
                    e);
        }
    }

    /** Ambient ones are looked for at the first request, since that may ask the metadata service. */
    private GoogleCredentials credentials() {
        if (credentials == null) {
            try {
                credentials = scoped(GoogleCredentials.getApplicationDefault(() -> transport));
            } catch (IOException e) {
                throw new StorageException(
                        "No ambient credentials were found for %s. Set %s."
                                .formatted(options.url(), options.setting("SECRET_FILE")),
                        e);
            }
        }
        return credentials;
    }

    /** Google's other kinds of credential file can name a program to run or a file to send. */
    private ServiceAccountCredentials serviceAccount(String secret) {
        byte[] json = secret.replace("\uFEFF", "").getBytes(UTF_8);
        ServiceAccountCredentials account;
        try {
            account = ServiceAccountCredentials.fromStream(new ByteArrayInputStream(json), () -> transport);
        } catch (IOException | RuntimeException e) {
            // The cause may quote the key.
            throw new SetupException(options.setting("SECRET")
                    + " must be a service account's whole JSON key, whose \"type\" is \"service_account\".");
        }
        if (options.endpoint() == null
                && !"https".equals(account.getTokenServerUri().getScheme())) {
            throw new SetupException(
                    "The \"token_uri\" in " + options.setting("SECRET") + " must begin with https://.");
        }
        return account;
    }

    private static GoogleCredentials scoped(GoogleCredentials credentials) {
        return credentials.createScoped(StorageScopes.DEVSTORAGE_READ_WRITE).createWithCustomRetryStrategy(false);
    }
}
