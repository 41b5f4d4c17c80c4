package dev.coffer.server.download;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.repository.ChunkReader;
import dev.coffer.restore.FileRestore;
import dev.coffer.server.http.Refusal;
import dev.coffer.server.http.ResponseStream;
import dev.coffer.server.monitoring.TransferMetrics;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.Span;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ServerWebExchange;

/** One file as a reply, with what lets a client check it and resume it. */
record FileDownload(EntryName name, Span content, String sha256) {
    void send(ChunkReader reader, ServerWebExchange exchange, TransferMetrics metrics) {
        ServerHttpResponse response = exchange.getResponse();
        HttpHeaders headers = response.getHeaders();
        String etag = '"' + sha256 + '"';
        headers.setETag(etag);
        List<String> wanted = exchange.getRequest().getHeaders().getIfMatch();
        if (!wanted.isEmpty() && !wanted.contains(etag) && !wanted.contains("*")) {
            throw new Refusal(
                    HttpStatus.PRECONDITION_FAILED, "changed", "The content is not the one that If-Match names.");
        }
        if (exchange.checkNotModified(etag)) {
            return;
        }
        long size = content.length();
        Optional<ByteRange> asked = ByteRange.of(exchange.getRequest().getHeaders(), etag, size);
        ByteRange range = asked.orElse(new ByteRange(0, size));
        if (asked.isPresent()) {
            if (range.length() == 0) {
                throw new Refusal(
                                HttpStatus.REQUESTED_RANGE_NOT_SATISFIABLE,
                                "bad-range",
                                "The range lies outside the file, which has " + size + " bytes.")
                        .withHeader(HttpHeaders.CONTENT_RANGE, range.contentRange(size));
            }
            headers.set(HttpHeaders.CONTENT_RANGE, range.contentRange(size));
            response.setStatusCode(HttpStatus.PARTIAL_CONTENT);
        }
        // Never the file's own type: a stored page must not run in the console's origin.
        headers.setContentType(MediaType.APPLICATION_OCTET_STREAM);
        headers.setContentDisposition(ContentDisposition.attachment()
                .filename(name.toString().replaceAll("\\p{Cntrl}", "_"), UTF_8)
                .build());
        headers.setContentLength(range.length());
        headers.set(HttpHeaders.ACCEPT_RANGES, "bytes");
        headers.set(
                "Repr-Digest",
                "sha-256=:" + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(sha256)) + ":");
        if (!exchange.getRequest().getMethod().equals(HttpMethod.HEAD)) {
            ResponseStream.send(
                    response,
                    metrics::sent,
                    out -> FileRestore.copy(reader, content, range.offset(), range.length(), out));
        }
    }
}
