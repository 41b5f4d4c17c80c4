package dev.coffer.scan;

import com.google.protobuf.UnsafeByteOperations;
import dev.coffer.cache.FileCache;
import dev.coffer.error.LimitException;
import dev.coffer.files.Fence;
import dev.coffer.files.FileException;
import dev.coffer.files.Folder;
import dev.coffer.files.Node;
import dev.coffer.files.OpenFile;
import dev.coffer.files.Status;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.Metadata;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** Does all for an entry that can be done out of turn, which is all but storing it. Safe for many threads. */
final class Examiner {
    private static final int MAX_LOADED_FILE_BYTES = 256 << 10;
    private static final int MAX_BATCH_BYTES = 768 << 10;

    private final KnownFiles known;
    private final Fence fence;
    private final InstantSource clock;
    private final ScanReport report;

    Examiner(KnownFiles known, Fence fence, InstantSource clock, ScanReport report) {
        this.known = known;
        this.fence = fence;
        this.clock = clock;
        this.report = report;
    }

    /** The findings for the first names, as many as fit in a batch's memory. */
    List<Finding> examineSome(Listing parent, FileCache.Shelf shelf, List<EntryName> names) {
        shelf.expectMany();
        List<Finding> findings = new ArrayList<>();
        for (long bytes = 0;
                bytes < MAX_BATCH_BYTES && findings.size() < names.size();
                bytes += findings.getLast().bytes()) {
            findings.add(examine(parent, shelf, names.get(findings.size())));
        }
        return findings;
    }

    Finding examine(Listing parent, FileCache.Shelf shelf, EntryName name) {
        report.throwIfCancelled();
        try {
            Status status = parent.folder().status(name);
            if (fence.forbidsReading(status)) {
                report.forbidden(parent.path().child(name));
                return new Finding.Nothing();
            }
            return status.type() == Status.Type.FILE
                    ? examineFile(parent.folder(), shelf, name, status)
                    : examineSpecial(parent.folder(), name, status);
        } catch (FileException e) {
            report.failed(parent.path().child(name), e);
        } catch (LimitException e) {
            report.pastLimit(parent.path(), name, e);
        }
        return new Finding.Nothing();
    }

    private Finding examineFile(Folder folder, FileCache.Shelf shelf, EntryName name, Status status)
            throws FileException {
        KnownFiles.Known unchanged = known.find(shelf, name, status).orElse(null);
        if (unchanged != null) {
            Metadata metadata = status.metadata(unchanged.hasXattrs() ? xattrs(folder, name) : List.of());
            return new Finding.Complete(status, metadata, new Body.RegularFile(unchanged.content()));
        }
        return status.size() > MAX_LOADED_FILE_BYTES ? new Finding.Unread(status) : load(folder, name, status);
    }

    private Finding load(Folder folder, EntryName name, Status status) throws FileException {
        Instant readAt = clock.instant();
        try (OpenFile file = folder.openFile(name)) {
            Status opened = file.status();
            if (!ContentReader.isSame(status, opened) || ContentReader.hasHoles(file, opened)) {
                return new Finding.Unread(opened);
            }
            Metadata metadata = opened.metadata(file.xattrs());
            byte[] content = file.read(0, (int) opened.size());
            report.readBytes(content.length);
            if (content.length != opened.size() || !ContentReader.isSame(opened, file.status())) {
                return new Finding.Unread(opened);
            }
            report.readFile();
            return new Finding.Loaded(opened, metadata, readAt, UnsafeByteOperations.unsafeWrap(content));
        }
    }

    private static Finding examineSpecial(Folder folder, EntryName name, Status status) throws FileException {
        Body body = switch (status.type()) {
            case SYMLINK -> new Body.Symlink(folder.readLink(name));
            case FIFO -> new Body.Fifo();
            case SOCKET -> new Body.UnixSocket();
            case CHARACTER_DEVICE, BLOCK_DEVICE ->
                new Body.Device(status.type() == Status.Type.BLOCK_DEVICE, status.deviceMajor(), status.deviceMinor());
            case FILE, DIRECTORY -> throw ContentReader.changedType();
        };
        return new Finding.Complete(status, status.metadata(xattrs(folder, name)), body);
    }

    private static List<Metadata.Xattr> xattrs(Folder folder, EntryName name) throws FileException {
        try (Node node = folder.openNode(name)) {
            return node.xattrs();
        }
    }
}
