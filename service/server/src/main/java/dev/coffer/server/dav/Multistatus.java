package dev.coffer.server.dav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;
import org.springframework.web.util.UriUtils;

/** The reply to a PROPFIND. Names are only in the addresses, where escaping can hold what XML cannot. */
final class Multistatus {
    private static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);
    private static final long LAST_SECOND =
            Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();

    private Multistatus() {}

    /** The listing gives its items to a visitor, so that a folder of any size takes no memory. */
    static void write(Consumer<Consumer<Item>> listing, OutputStream out) throws IOException {
        out.write("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<D:multistatus xmlns:D=\"DAV:\">\n".getBytes(UTF_8));
        try {
            listing.accept(item -> Uncheck.run(() -> out.write(describe(item).getBytes(UTF_8))));
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        out.write("</D:multistatus>\n".getBytes(UTF_8));
    }

    private static String describe(Item item) {
        String address = item.names().stream()
                .map(name -> "/" + UriUtils.encode(name, UTF_8))
                .collect(Collectors.joining("", "/dav", item.size() == null ? "/" : ""));
        return "<D:response><D:href>" + address + "</D:href><D:propstat><D:prop>"
                + (item.size() == null
                        ? "<D:resourcetype><D:collection/></D:resourcetype>"
                        : "<D:resourcetype/><D:getcontentlength>" + item.size() + "</D:getcontentlength>")
                + "<D:getlastmodified>"
                + HTTP_DATE.format(
                        Instant.ofEpochSecond(Math.clamp(item.modified().getEpochSecond(), 0, LAST_SECOND)))
                + "</D:getlastmodified>"
                + "</D:prop><D:status>HTTP/1.1 200 OK</D:status></D:propstat></D:response>\n";
    }
}
