package dev.coffer.restore;

import dev.coffer.archive.AclText;
import dev.coffer.files.Fence;
import dev.coffer.files.FileException;
import dev.coffer.files.Folder;
import dev.coffer.files.Status;
import dev.coffer.tree.EntryName;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A folder that is being filled. It gets its own mode and time when the last that holds it, on any thread, lets go. */
final class TargetFolder {
    private static final int OWNER_MAY_ALL = 0700;

    final Folder folder;
    final boolean handsDownAcls;
    private final @Nullable TargetFolder parent;
    private final RestoreStep.Enter step;
    private final Status found;
    private final boolean widened;
    private final Attributes attributes;
    private final RestoreReport report;
    private final AtomicInteger holders = new AtomicInteger(1);

    /** The caller holds it. If this succeeds, it closes the handle in the end. */
    TargetFolder(
            Folder folder,
            @Nullable TargetFolder parent,
            RestoreStep.Enter step,
            Attributes attributes,
            RestoreReport report)
            throws FileException {
        this.folder = folder;
        this.parent = parent;
        this.step = step;
        this.attributes = attributes;
        this.report = report;
        found = folder.status();
        handsDownAcls = folder.hasXattr(AclText.LINUX_DEFAULT);
        widened = (found.mode() & OWNER_MAY_ALL) != OWNER_MAY_ALL && widen(folder, found);
        if (parent != null) {
            parent.hold();
        }
    }

    TargetFolder enter(RestoreStep.Enter child, Fence fence) throws FileException {
        EntryName name = child.folder().entry().name();
        if (child.occupant() == RestoreStep.Occupant.OTHER) {
            folder.remove(name);
        }
        if (child.occupant() != RestoreStep.Occupant.FOLDER) {
            folder.createFolder(name, OWNER_MAY_ALL);
        }
        Folder opened = folder.openFolder(name);
        try {
            if (fence.forbidsWriting(opened.status())) {
                throw new FileException(FileException.Kind.DENIED, "Coffer's own data is there");
            }
            return new TargetFolder(opened, this, child, attributes, report);
        } catch (FileException e) {
            opened.close();
            throw e;
        }
    }

    void hold() {
        holders.incrementAndGet();
    }

    void release() {
        if (holders.decrementAndGet() > 0) {
            return;
        }
        try (folder) {
            if (step.setMetadata()) {
                attributes.apply(folder, step.folder(), true);
            } else if (widened) {
                folder.setMode(found.mode());
            }
            if (parent == null
                    || parent.found.identity().fileSystem() != found.identity().fileSystem()) {
                folder.syncFileSystem();
            }
        } catch (FileException e) {
            report.problem(
                    step.folder().path(),
                    "It could not be finished, and what is in it may not be on disk: " + e.getMessage() + ".");
        } finally {
            if (parent != null) {
                parent.release();
            }
        }
    }

    /** An ordinary user cannot write in a read-only folder, even their own. */
    private static boolean widen(Folder folder, Status found) {
        try {
            folder.setMode(found.mode() | OWNER_MAY_ALL);
            return true;
        } catch (FileException e) {
            // Someone else's folder, which its other bits may open.
            return false;
        }
    }
}
