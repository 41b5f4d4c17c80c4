package dev.coffer.server.drill;

import java.util.Map;
import java.util.TreeMap;

/** The rows of all tables, and of as many single ones as a snapshot's record has room for. */
final class RowCounts {
    static final int MAX_TABLES = 1000;
    static final int MAX_CHARS_OF_NAMES = 50_000;

    private final Map<String, Long> tables = new TreeMap<>();
    private long charsOfNames;
    private long rows;

    void add(String table, long count) {
        rows += count;
        charsOfNames += table.length();
        if (tables.size() < MAX_TABLES && charsOfNames <= MAX_CHARS_OF_NAMES) {
            tables.merge(table, count, Long::sum);
        }
    }

    long rows() {
        return rows;
    }

    Map<String, Long> tables() {
        return tables;
    }
}
