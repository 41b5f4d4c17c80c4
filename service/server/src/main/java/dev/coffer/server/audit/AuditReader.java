package dev.coffer.server.audit;

import static java.util.Objects.requireNonNull;

import dev.coffer.encoding.RandomId;
import dev.coffer.records.Listing;
import dev.coffer.records.Records;
import dev.coffer.records.Stored;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Goes through the audit log, newest first, holding one page at a time. */
final class AuditReader {
    private static final Pattern CURSOR = Pattern.compile("([0-9a-f]{32})-(\\d{1,6})");

    private final Records records;
    private final Predicate<AuditEntry> filter;
    private @Nullable Stored<AuditPage> page;
    private int unread;

    AuditReader(Records records, Predicate<AuditEntry> filter, @Nullable String cursor) {
        this.records = records;
        this.filter = filter;
        if (cursor == null) {
            turnTo(records.first(AuditPage.TYPE, AuditPage.LIST));
            return;
        }
        Matcher parts = CURSOR.matcher(cursor);
        if (!parts.matches()) {
            throw Listing.badCursor();
        }
        unread = Integer.parseInt(parts.group(2));
        page = records.find(AuditPage.TYPE, RandomId.of(parts.group(1)))
                .filter(found -> unread <= found.value().entries().size())
                .orElseThrow(Listing::badCursor);
    }

    boolean hasNext() {
        while (page != null) {
            if (unread == 0) {
                turnTo(records.before(AuditPage.TYPE, AuditPage.LIST, page.id()));
            } else if (filter.test(page.value().entries().get(unread - 1))) {
                return true;
            } else {
                unread--;
            }
        }
        return false;
    }

    /** Only after {@link #hasNext}. */
    AuditEntry next() {
        return requireNonNull(page).value().entries().get(--unread);
    }

    /** Where to go on; null at the end. */
    @Nullable
    String cursor() {
        return hasNext() ? requireNonNull(page).id() + "-" + unread : null;
    }

    private void turnTo(Optional<Stored<AuditPage>> older) {
        page = older.orElse(null);
        unread = page == null ? 0 : page.value().entries().size();
    }
}
