package dev.coffer.server.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.encoding.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** The forms in which the audit log is downloaded. */
enum AuditExport {
    JSON(MediaType.APPLICATION_JSON) {
        @Override
        void write(AuditReader entries, OutputStream out) throws IOException {
            out.write('[');
            while (entries.hasNext()) {
                out.write('\n');
                out.write(Json.encode(entries.next()));
                if (entries.hasNext()) {
                    out.write(',');
                }
            }
            out.write("\n]\n".getBytes(UTF_8));
        }
    },

    CSV(new MediaType("text", "csv", UTF_8)) {
        @Override
        void write(AuditReader entries, OutputStream out) throws IOException {
            CSVPrinter csv = CSVFormat.RFC4180
                    .builder()
                    .setQuoteMode(QuoteMode.ALL)
                    .setHeader("time", "actor", "subject", "address", "action", "job", "request", "status", "detail")
                    .get()
                    .print(new OutputStreamWriter(out, UTF_8));
            while (entries.hasNext()) {
                AuditEntry entry = entries.next();
                csv.printRecord(Stream.of(
                                entry.time(),
                                entry.actor(),
                                entry.subject(),
                                entry.address(),
                                entry.action(),
                                entry.job(),
                                entry.request(),
                                entry.status(),
                                entry.detail())
                        .map(value -> asText(Objects.toString(value, "")))
                        .toList());
            }
            csv.flush();
        }
    };

    /** Where a spreadsheet may see a formula begin. One that splits at semicolons or tabs ignores our quotes. */
    private static final Pattern FORMULA = Pattern.compile("(^|[;\\t\\r\\n])(?=[\\s\"]*[=+\\-@＝＋－＠])");

    private final String mediaType;

    AuditExport(MediaType mediaType) {
        this.mediaType = mediaType.toString();
    }

    abstract void write(AuditReader entries, OutputStream out) throws IOException;

    void describe(HttpHeaders headers) {
        headers.set(HttpHeaders.CONTENT_TYPE, mediaType);
        headers.setContentDisposition(
                ContentDisposition.attachment().filename("coffer-audit." + this).build());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static String asText(String cell) {
        return FORMULA.matcher(cell).replaceAll("$1'");
    }
}
