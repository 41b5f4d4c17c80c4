package dev.coffer.server.notification;

import dev.coffer.encoding.RandomId;
import dev.coffer.server.api.NotificationEventJson;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one delivery says.
 *
 * @param id the same when the delivery is tried again
 * @param title one line of ASCII
 * @param text may hold anything that a client or a program wrote
 */
record Message(
        RandomId id,
        Instant at,
        String type,
        @Nullable String job,
        @Nullable String code,
        String title,
        String text) {
    private static final int MAX_DIGEST_LINES = 15;
    private static final String TEST = "test";

    static Message of(Notice notice) {
        return new Message(
                notice.id(),
                notice.at(),
                notice.event().toString(),
                notice.isAboutServer() ? null : notice.job(),
                notice.code(),
                notice.title(),
                notice.detail());
    }

    static Message digest(List<Notice> notices) {
        if (notices.size() == 1) {
            return of(notices.getFirst());
        }
        String counts = notices.stream()
                .collect(Collectors.groupingBy(Notice::event, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.joining(", "));
        // What is wrong with the server is the likely cause of the rest, and must not be cut off.
        String lines = notices.stream()
                .sorted(Comparator.comparing(notice -> !notice.isAboutServer()))
                .limit(MAX_DIGEST_LINES)
                .map(Notice::title)
                .collect(Collectors.joining("\n"));
        int rest = notices.size() - MAX_DIGEST_LINES;
        boolean allWell = notices.stream().allMatch(notice -> notice.event() == NotificationEventJson.RECOVERED);
        return new Message(
                notices.getLast().id(),
                notices.getLast().at(),
                (allWell ? NotificationEventJson.RECOVERED : NotificationEventJson.FAILED).toString(),
                null,
                null,
                "Backup jobs: " + counts,
                rest > 0 ? lines + "\nand " + rest + " more. Coffer's status has all that is still wrong." : lines);
    }

    static Message test(RandomId id, Instant now) {
        return new Message(id, now, TEST, null, null, "A test from Coffer", "This channel works.");
    }

    boolean isBadNews() {
        return !type.equals(TEST) && !type.equals(NotificationEventJson.RECOVERED.toString());
    }
}
