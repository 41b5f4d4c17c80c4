package dev.coffer.tree;

import dev.coffer.error.LimitException;

/**
 * All that is under a directory.
 *
 * @param files the entries that are not directories
 * @param sockets those of the files that no archive can hold
 * @param nodes those of the files that are FIFOs or devices, which zip cannot hold
 */
public record Totals(long bytes, long files, long directories, long sockets, long nodes) {
    public static final Totals NONE = new Totals(0, 0, 0, 0, 0);

    /** An entry, and all that is under it. */
    public static Totals of(Entry entry) {
        return switch (entry.body()) {
            case Body.Directory directory -> directory.totals().plus(new Totals(0, 0, 1, 0, 0));
            case Body.RegularFile file -> new Totals(file.content().length(), 1, 0, 0, 0);
            case Body.Symlink link -> new Totals(0, 1, 0, 0, 0);
            case Body.UnixSocket socket -> new Totals(0, 1, 0, 1, 0);
            case Body.Fifo fifo -> new Totals(0, 1, 0, 0, 1);
            case Body.Device device -> new Totals(0, 1, 0, 0, 1);
        };
    }

    public Totals plus(Totals more) {
        if (bytes + more.bytes < 0) {
            throw new LimitException("A snapshot may hold 8 EiB, holes included.");
        }
        return new Totals(
                bytes + more.bytes,
                files + more.files,
                directories + more.directories,
                sockets + more.sockets,
                nodes + more.nodes);
    }
}
