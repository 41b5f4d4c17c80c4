package dev.coffer.remote.webdav;

import dev.coffer.error.CofferException;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.remote.HttpTimes;
import dev.coffer.remote.RemoteOptions;
import java.net.http.HttpResponse;

/** Words for a status that was not hoped for. A reply's body is never quoted. */
record Refusals(RemoteOptions options) {
    CofferException of(HttpResponse<?> reply) {
        int status = reply.statusCode();
        String method = reply.request().method();
        String start =
                "%s %s was answered with %d. ".formatted(method, reply.request().uri(), status);
        String url = options.setting("URL");
        if (status == 507) {
            return new NoSpaceException(start + "The disk or the quota is full. Free some space and try again.");
        }
        if (status == 408 || status == 423 || status == 429 || (status >= 500 && status != 501)) {
            String reason = status == 502 && method.equals("MOVE")
                    ? "If a proxy is in front of the server, it may have to rewrite the Destination header."
                    : "The server is busy or in trouble.";
            return new UnavailableException(start + reason, null, HttpTimes.retryAfter(reply.headers()::firstValue));
        }
        return new StorageException(start
                + switch (status) {
                    case 207 -> "So some of it failed.";
                    case 301, 302, 303, 307, 308 ->
                        "It points to %s, but redirects are not followed. Correct %s."
                                .formatted(
                                        reply.headers()
                                                .firstValue("Location")
                                                .orElse("nowhere")
                                                .replaceAll("[?#].*", ""),
                                        url);
                    case 401 ->
                        "Check %s and %s, and that the server takes Basic authentication."
                                .formatted(options.setting("USER"), options.setting("SECRET"));
                    case 403 -> "Check the user's rights to the folder in " + url + ".";
                    case 413 ->
                        "Raise the server's limit on a request's size, or lower " + options.setting("MAX_OBJECT_SIZE")
                                + ".";
                    default -> "Check that " + url + " names a folder that is served by WebDAV, and has room.";
                });
    }
}
