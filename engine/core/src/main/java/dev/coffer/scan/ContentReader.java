package dev.coffer.scan;

import dev.coffer.cache.FileCache;
import dev.coffer.chunk.ChunkSink;
import dev.coffer.error.LimitException;
import dev.coffer.files.FileException;
import dev.coffer.files.Folder;
import dev.coffer.files.OpenFile;
import dev.coffer.files.Status;
import dev.coffer.tree.Body;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Span;
import java.time.Instant;
import java.time.InstantSource;
import org.apache.commons.lang3.StringUtils;

/** Stores the content of files, and reads one again if it changed meanwhile. For one thread. */
final class ContentReader {
    private static final int MAX_ATTEMPTS = 3;
    /** A larger file that is in use would only change again. */
    private static final long MAX_RETRIED_BYTES = 256 << 20;

    private static final int READ_BYTES = 64 << 10;

    private final ChunkSink writer;
    private final KnownFiles known;
    private final InstantSource clock;
    private final ScanReport report;

    ContentReader(ChunkSink writer, KnownFiles known, InstantSource clock, ScanReport report) {
        this.writer = writer;
        this.known = known;
        this.clock = clock;
        this.report = report;
    }

    Finding.Complete store(FileCache.Shelf shelf, EntryPath path, Finding.Loaded file) {
        ContentWriter content = new ContentWriter(writer, path);
        content.write(file.content().toByteArray(), 0, file.content().size());
        return remember(shelf, path, file.status(), file.metadata(), file.readAt(), content.finish());
    }

    Finding.Complete read(Folder folder, FileCache.Shelf shelf, EntryPath path) throws FileException {
        for (int attempt = 1; ; attempt++) {
            Instant readAt = clock.instant();
            try (OpenFile file = folder.openFile(path.names().getLast())) {
                Status status = file.status();
                if (status.type() != Status.Type.FILE) {
                    throw changedType();
                }
                Metadata metadata = metadata(file, status);
                Span content = copy(file, status, new ContentWriter(writer, path));
                if (content.length() == status.size() && isSame(status, file.status())) {
                    report.readFile();
                    return remember(shelf, path, status, metadata, readAt, content);
                }
                if (attempt == MAX_ATTEMPTS || status.size() > MAX_RETRIED_BYTES) {
                    report.readFile();
                    report.notice(path, "It changed while it was read, so its copy may mix old and new content.");
                    return new Finding.Complete(status, metadata, new Body.RegularFile(content));
                }
            }
        }
    }

    /** Leaves the inode number out, which some file systems do not keep steady. */
    static boolean isSame(Status before, Status after) {
        return before.type() == after.type()
                && before.size() == after.size()
                && before.modified().equals(after.modified())
                && before.changed().equals(after.changed());
    }

    static boolean hasHoles(OpenFile file, Status status) throws FileException {
        return status.allocatedBytes() < status.size() && file.nextHole(0) < status.size();
    }

    static FileException changedType() {
        return new FileException(FileException.Kind.OTHER, "Its type changed while the backup ran");
    }

    /** Tells this limit, which concerns one file, from those of the repository, which end the backup. */
    private static Metadata metadata(OpenFile file, Status status) throws FileException {
        try {
            return status.metadata(file.xattrs());
        } catch (LimitException e) {
            throw new FileException(FileException.Kind.OTHER, StringUtils.stripEnd(e.getMessage(), "."));
        }
    }

    private Finding.Complete remember(
            FileCache.Shelf shelf, EntryPath path, Status status, Metadata metadata, Instant readAt, Span content) {
        known.remember(
                shelf,
                path.names().getLast(),
                status,
                readAt,
                new KnownFiles.Known(content, !metadata.xattrs().isEmpty()));
        return new Finding.Complete(status, metadata, new Body.RegularFile(content));
    }

    /** Stops at the size that the file had when it was opened, so that a growing one has an end. */
    private Span copy(OpenFile file, Status status, ContentWriter content) throws FileException {
        long size = status.size();
        boolean sparse = hasHoles(file, status);
        long position = 0;
        while (position < size) {
            long end = size;
            if (sparse) {
                long data = Math.min(size, file.nextData(position).orElse(size));
                content.writeHole(data - position);
                position = data;
                long hole = file.nextHole(position);
                end = hole > position ? Math.min(size, hole) : size;
            }
            position = copyRange(file, position, end, content);
            if (position < end) {
                break;
            }
        }
        return content.finish();
    }

    /** Returns where it stopped, which is early if the file has shrunk. */
    private long copyRange(OpenFile file, long from, long to, ContentWriter content) throws FileException {
        long position = from;
        while (position < to) {
            report.throwIfCancelled();
            byte[] bytes = file.read(position, (int) Math.min(READ_BYTES, to - position));
            if (bytes.length == 0) {
                break;
            }
            content.write(bytes, 0, bytes.length);
            report.readBytes(bytes.length);
            position += bytes.length;
        }
        return position;
    }
}
