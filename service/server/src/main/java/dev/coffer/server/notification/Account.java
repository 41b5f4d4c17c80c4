package dev.coffer.server.notification;

import dev.coffer.encoding.RandomId;
import dev.coffer.server.api.NotificationEventJson;
import dev.coffer.server.status.Finding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What has been said about one job or about the server, and what is still to be delivered.
 *
 * @param job {@link #SERVER} for the server
 * @param errors the codes of those that it had at the last look
 * @param waiting oldest first
 */
record Account(String job, Set<String> errors, List<Waiting> waiting) {
    /** No job has this name. */
    static final String SERVER = "";

    private static final int MAX_WAITING = 10;

    /** A notice, with the channels that have not got it yet. */
    record Waiting(Notice notice, Set<String> channels) {}

    static Account empty(String job) {
        return new Account(job, Set.of(), List.of());
    }

    boolean needsKeeping() {
        return !errors.isEmpty() || !waiting.isEmpty();
    }

    /** Adds a notice for each error that is new, or one for the end of the last. */
    Account after(
            List<Finding> found,
            List<NotificationEventJson> events,
            Set<String> channels,
            Instant now,
            Supplier<RandomId> ids) {
        Set<String> codes = new HashSet<>();
        List<Notice> news = new ArrayList<>();
        for (Finding error : found) {
            if (codes.add(error.code()) && !errors.contains(error.code())) {
                news.add(Notice.of(ids.get(), now, job, error));
            }
        }
        if (codes.isEmpty() && !errors.isEmpty()) {
            news.add(Notice.ofRecovery(ids.get(), now, job));
        }
        List<Waiting> all = Stream.concat(
                        waiting.stream(),
                        news.stream()
                                .filter(notice -> events.contains(notice.event()))
                                .map(notice -> new Waiting(notice, channels)))
                .toList();
        return new Account(job, codes, List.copyOf(all.subList(Math.max(0, all.size() - MAX_WAITING), all.size())));
    }

    /** For a job that is gone or has nobody to tell. It has not recovered. */
    Account withoutErrors() {
        return new Account(job, Set.of(), waiting);
    }

    /** Keeps only the deliveries, of a notice to a channel, that pass the test. */
    Account keeping(BiPredicate<Notice, String> test) {
        return new Account(
                job,
                errors,
                waiting.stream()
                        .map(each -> new Waiting(
                                each.notice(),
                                each.channels().stream()
                                        .filter(channel -> test.test(each.notice(), channel))
                                        .collect(Collectors.toUnmodifiableSet())))
                        .filter(each -> !each.channels().isEmpty())
                        .toList());
    }
}
