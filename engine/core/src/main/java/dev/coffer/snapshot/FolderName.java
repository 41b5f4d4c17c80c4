package dev.coffer.snapshot;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** A snapshot's name in a mount. It sorts by time, and Windows can hold it. */
public final class FolderName {
    public static final String LATEST = "latest";

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH-mm-ss'Z_'").withZone(ZoneOffset.UTC);

    private FolderName() {}

    public static String of(Instant time, String id) {
        return TIME.format(time) + id;
    }

    /** An id or {@code latest} is a name too. */
    public static String idOf(String name) {
        return name.substring(name.indexOf('_') + 1);
    }
}
