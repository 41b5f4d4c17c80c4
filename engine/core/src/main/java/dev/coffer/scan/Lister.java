package dev.coffer.scan;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.LimitException;
import dev.coffer.files.Fence;
import dev.coffer.files.FileException;
import dev.coffer.files.Folder;
import dev.coffer.files.OpenFile;
import dev.coffer.files.Status;
import dev.coffer.scratch.Scratch;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Selection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Opens and lists the folders of one scan, and decides what is left out. Safe for many threads. */
final class Lister implements AutoCloseable {
    private static final int MADE_UP_MODE = 0700;

    private final ScanOptions options;
    private final List<EntryName> excludeFiles;
    private final List<EntryName> markers;
    private final Fence fence;
    private final Scratch scratch;
    private final ScanReport report;
    private final Set<Listing> open = ConcurrentHashMap.newKeySet();

    /** Those of the top, and of the folders that were asked for. */
    private final Set<Long> fileSystems = ConcurrentHashMap.newKeySet();

    Lister(ScanOptions options, Fence fence, Scratch scratch, ScanReport report) {
        this.options = options;
        this.excludeFiles = options.excludeFiles().stream().map(EntryName::of).toList();
        this.markers = options.excludeIfPresent().stream().map(EntryName::of).toList();
        this.fence = fence;
        this.scratch = scratch;
        this.report = report;
    }

    Listing listTop(Folder top) throws FileException {
        Status status = top.status();
        fileSystems.add(status.identity().fileSystem());
        Listing listing = begin(top, EntryPath.ROOT, status, Excludes.of(options.excludes()));
        if (!isMarked(top, EntryPath.ROOT)) {
            fill(listing);
        }
        return listing;
    }

    /** Empty if the folder is left out. One that cannot be listed is kept, with the names that could be. */
    Optional<Listing> list(Listing parent, EntryName name) {
        EntryPath path = parent.path().child(name);
        Folder folder = null;
        Listing listing = null;
        try {
            folder = parent.folder().openFolder(name);
            Status status = folder.status();
            if (fence.forbidsReading(status)) {
                report.forbidden(path);
            } else if (options.oneFileSystem() && !staysOnFileSystem(path, status)) {
                report.notice(path, "Kept as an empty folder: it is on another file system.");
                listing = register(folder, path, status.metadata(List.of()), parent.excludes());
            } else if (isMarked(folder, path)) {
                report.excluded();
            } else {
                listing = begin(folder, path, status, parent.excludes());
                fill(listing);
            }
        } catch (FileException e) {
            report.failed(path, e);
        } catch (LimitException e) {
            report.pastLimit(parent.path(), name, e);
        } finally {
            if (folder != null && listing == null) {
                folder.close();
            }
        }
        return Optional.ofNullable(listing);
    }

    void release(Listing listing) {
        open.remove(listing);
        listing.close();
    }

    /** Closes the listings that a scan which ended early did not reach. */
    @Override
    public void close() {
        open.forEach(this::release);
    }

    private Listing begin(Folder folder, EntryPath path, Status status, Excludes inherited) throws FileException {
        Excludes excludes = inherited;
        for (EntryName name : excludeFiles) {
            excludes = withFile(excludes, folder, path, name);
        }
        // A top that only holds what was named, such as /tmp, must not pass its mode on to a restore's target.
        return register(
                folder,
                path,
                path.equals(EntryPath.ROOT) && isAskedFor(path)
                        ? Metadata.ofMadeUpDirectory(MADE_UP_MODE, status.modified())
                        : status.metadata(folder.xattrs()),
                excludes);
    }

    private Listing register(Folder folder, EntryPath path, Metadata metadata, Excludes excludes) {
        Listing listing = new Listing(folder, path, metadata, excludes, scratch.newSorter());
        open.add(listing);
        return listing;
    }

    private void fill(Listing listing) throws FileException {
        Folder.Visitor visitor = (name, directory) -> {
            report.throwIfCancelled();
            try {
                EntryPath path = listing.path().child(name);
                if (listing.excludes().excludes(path, directory) && !isAskedFor(path)) {
                    report.excluded();
                } else if (options.erased().matches(path, directory)) {
                    report.excluded();
                    report.notice(listing.path(), "An entry of this folder is left out, since an erase excludes it.");
                } else {
                    listing.add(name, directory);
                }
            } catch (LimitException e) {
                report.pastLimit(listing.path(), name, e);
            }
            return true;
        };
        List<EntryName> chosen = options.only().namesUnder(listing.path());
        if (chosen.isEmpty()) {
            listing.folder().list(visitor);
        }
        for (EntryName name : chosen) {
            visitor.visit(
                    name,
                    listing.folder()
                            .find(name)
                            .filter(found -> found.type() == Status.Type.DIRECTORY)
                            .isPresent());
        }
    }

    private boolean staysOnFileSystem(EntryPath folder, Status status) {
        if (isAskedFor(folder)) {
            fileSystems.add(status.identity().fileSystem());
        }
        return fileSystems.contains(status.identity().fileSystem());
    }

    /** A path that was named, or leads to one, is wanted whatever the excludes say. */
    private boolean isAskedFor(EntryPath path) {
        return !options.only().equals(Selection.ALL)
                && options.only().paths().stream().anyMatch(chosen -> chosen.startsWith(path));
    }

    private boolean isMarked(Folder folder, EntryPath path) throws FileException {
        for (EntryName marker : isAskedFor(path) ? List.<EntryName>of() : markers) {
            if (folder.find(marker).isPresent()) {
                return true;
            }
        }
        return false;
    }

    /** Without its rules more is backed up, not less, so a file that cannot be used is only a notice. */
    private Excludes withFile(Excludes excludes, Folder folder, EntryPath path, EntryName name) {
        Consumer<String> notice = reason ->
                report.notice(path, "Rules in %s are ignored. %s".formatted(Spelling.quote(name.bytes()), reason));
        try {
            Status status = folder.find(name).orElse(null);
            if (status == null || status.type() != Status.Type.FILE || fence.forbidsReading(status)) {
                return excludes;
            }
            if (!excludes.hasRoomFor(status.size())) {
                notice.accept("The exclude files above an entry may have %d bytes in all."
                        .formatted(Excludes.MAX_FILE_BYTES));
                return excludes;
            }
            try (OpenFile file = folder.openFile(name)) {
                return excludes.with(path, file.read(0, (int) status.size()), notice);
            }
        } catch (FileException e) {
            notice.accept(e.getMessage() + ".");
            return excludes;
        }
    }
}
