package dev.coffer.remote.google;

import com.google.api.client.http.HttpRequestInitializer;
import com.google.api.client.http.HttpResponse;
import com.google.api.client.http.HttpResponseException;
import com.google.api.client.http.HttpTransport;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.storage.Storage;
import dev.coffer.error.SetupException;
import dev.coffer.remote.RemoteOptions;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the settings of a Google store, and makes its client. */
final class GoogleClients {
    private static final List<String> CLASSES = List.of("STANDARD", "NEARLINE", "COLDLINE", "ARCHIVE");

    private GoogleClients() {}

    static Storage storage(RemoteOptions options) {
        HttpTransport transport = new NetHttpTransport();
        HttpRequestInitializer login = GoogleLogin.of(options, transport);
        Storage.Builder builder = new Storage.Builder(transport, GsonFactory.getDefaultInstance(), request -> {
            login.initialize(request);
            // Zero turns a timeout off, which leaves it to the watchdog.
            request.setConnectTimeout(0)
                    .setReadTimeout(0)
                    .setNumberOfRetries(0)
                    .setFollowRedirects(false)
                    .setResponseInterceptor(GoogleClients::throwIfRefused);
        });
        URI endpoint = options.endpoint();
        if (endpoint != null) {
            builder.setRootUrl(endpoint.toString());
        }
        return builder.setApplicationName("Coffer").build();
    }

    /** Ahead of the SDK, which prints a stack trace if the body of a refusal is cut. */
    private static void throwIfRefused(HttpResponse reply) throws IOException {
        if (!reply.isSuccessStatusCode()) {
            throw new HttpResponseException.Builder(reply.getStatusCode(), reply.getStatusMessage(), reply.getHeaders())
                    .setContent(reply.parseAsString())
                    .build();
        }
    }

    static String bucket(RemoteOptions options) {
        String name = options.url().getAuthority();
        if (name == null || !name.matches("[a-z0-9][a-z0-9._-]{1,220}[a-z0-9]")) {
            throw new SetupException(
                    options.setting("URL")
                            + " must be gs://bucket/folder. A bucket's name has small letters, digits, dots, hyphens and underscores.");
        }
        return name;
    }

    static @Nullable String storageClass(RemoteOptions options) {
        String name = options.storageClass();
        return name == null
                ? null
                : CLASSES.stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> new SetupException(options.setting("STORAGE_CLASS")
                                + " must be STANDARD, NEARLINE, COLDLINE or ARCHIVE."));
    }
}
