package dev.coffer.tree;

import dev.coffer.error.LimitException;

/**
 * All that is under a directory.
 *
 * @param files the entries that are not directories
 */
public record Totals(long bytes, long files, long directories) {
    public static final Totals NONE = new Totals(0, 0, 0);

    public Totals plus(Entry entry) {
        return switch (entry.body()) {
            case Body.Directory(var page, Totals under) ->
                new Totals(sum(under.bytes), files + under.files, directories + under.directories + 1);
            case Body.RegularFile(Span content) -> new Totals(sum(content.length()), files + 1, directories);
            default -> new Totals(bytes, files + 1, directories);
        };
    }

    private long sum(long moreBytes) {
        if (bytes + moreBytes < 0) {
            throw new LimitException("A snapshot may hold 8 EiB, holes included.");
        }
        return bytes + moreBytes;
    }
}
