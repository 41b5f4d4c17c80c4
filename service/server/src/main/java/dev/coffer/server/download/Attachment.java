package dev.coffer.server.download;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

final class Attachment {
    private Attachment() {}

    /** Never shown in the browser: a stored page must not run in the console's origin. */
    static void describe(HttpHeaders headers, String name, MediaType type) {
        headers.setContentType(type);
        headers.set("Content-Security-Policy", "sandbox allow-downloads; default-src 'none'; frame-ancestors 'none'");
        headers.setContentDisposition(ContentDisposition.attachment()
                .filename(name.replaceAll("\\p{Cntrl}", "_"), UTF_8)
                .build());
    }
}
