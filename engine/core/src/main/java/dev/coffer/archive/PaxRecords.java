package dev.coffer.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The records of pax headers. Each is its own length, a space, and {@code keyword=value} with a line feed. */
final class PaxRecords {
    private static final ByteString COMMA = ByteString.copyFromUtf8(",");

    /** More than the length, the separators and a map's entry for it take beside a record's text. */
    private static final int RECORD_OVERHEAD_BYTES = 64;

    private static final int MAX_RECORDS = 1 << 14;

    private final Map<String, ByteString> values = new LinkedHashMap<>();

    /** Reads a header's content. False if it is malformed. */
    boolean parse(byte[] content) {
        String text = new String(content, ISO_8859_1);
        // Some programs count the NULs that fill the block.
        for (int at = 0; at < content.length && content[at] != 0; ) {
            int space = text.indexOf(' ', at);
            int equals = text.indexOf('=', space + 1);
            long length = space < 0 ? 0 : Pax.parseNumber(text.substring(at, space));
            if (length <= 0 || length > content.length - at) {
                return false;
            }
            int end = at + (int) length;
            if (equals < 0 || equals >= end || content[end - 1] != '\n') {
                return false;
            }
            take(text.substring(space + 1, equals), ByteString.copyFrom(content, equals + 1, end - equals - 2));
            TarLimits.check("a pax header", values.size(), MAX_RECORDS, "records");
            at = end;
        }
        return true;
    }

    byte[] encode() {
        StringBuilder text = new StringBuilder();
        values.forEach((keyword, value) -> {
            String rest = " " + keyword + "=" + value.toString(ISO_8859_1) + "\n";
            // The length counts its own digits, which may make it a digit longer.
            int length = rest.length() + digits(rest.length() + digits(rest.length()));
            text.append(length).append(rest);
        });
        return text.toString().getBytes(ISO_8859_1);
    }

    /** An empty value takes a record back. */
    Optional<ByteString> get(String keyword) {
        return Optional.ofNullable(values.get(keyword)).filter(value -> !value.isEmpty());
    }

    void put(String keyword, ByteString value) {
        values.put(keyword, value);
    }

    void put(String keyword, String value) {
        put(keyword, ByteString.copyFromUtf8(value));
    }

    void inherit(PaxRecords global) {
        global.values.forEach(values::putIfAbsent);
    }

    Map<String, ByteString> all() {
        return Collections.unmodifiableMap(values);
    }

    long bytes() {
        return values.entrySet().stream()
                .mapToLong(record ->
                        (long) record.getKey().length() + record.getValue().size() + RECORD_OVERHEAD_BYTES)
                .sum();
    }

    /** Sparse format 0.0 repeats two keywords for what 0.1 has in one list. */
    private void take(String keyword, ByteString value) {
        if (keyword.equals(Pax.SPARSE_OFFSET) || keyword.equals(Pax.SPARSE_LENGTH)) {
            values.merge(Pax.SPARSE_MAP, value, (list, more) -> list.concat(COMMA.concat(more)));
        } else {
            put(keyword, value);
        }
    }

    private static int digits(int number) {
        return Integer.toString(number).length();
    }
}
