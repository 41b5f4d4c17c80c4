package dev.coffer.server.audit;

import dev.coffer.records.RecordType;
import dev.coffer.store.ObjectKind;
import java.util.List;

/**
 * Entries as one record. It is superseded until it is full, and only grows, so a place in it stays valid.
 *
 * @param entries oldest first
 */
record AuditPage(List<AuditEntry> entries) {
    static final String LIST = "audit";
    static final RecordType<AuditPage> TYPE =
            new RecordType<>(ObjectKind.SETTING, "audit", AuditPage.class, page -> List.of(LIST));
}
