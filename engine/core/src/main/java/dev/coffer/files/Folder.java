package dev.coffer.files;

import com.google.protobuf.ByteString;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryName;
import java.util.Optional;

/**
 * An open directory. No method follows a symbolic link or waits for the other end of a FIFO. What it creates is for its
 * owner alone. Safe for many threads.
 */
public interface Folder extends Node {
    /** Takes the names of a listing. */
    interface Visitor {
        /** Says whether to go on. */
        boolean visit(EntryName name, boolean directory);
    }

    /** In no order. A name that is added or removed meanwhile may be missed, or come twice. */
    void list(Visitor visitor) throws FileException;

    Status status(EntryName name) throws FileException;

    default Optional<Status> find(EntryName name) throws FileException {
        try {
            return Optional.of(status(name));
        } catch (FileException e) {
            if (e.is(FileException.Kind.MISSING)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Needs no permission on that folder itself. */
    Folder openFolder(EntryName name) throws FileException;

    /** Opens for reading. The name may have become something else: check the type before reading. */
    OpenFile openFile(EntryName name) throws FileException;

    /** Gives the attributes of any type, and never opens the content or the device. */
    Node openNode(EntryName name) throws FileException;

    ByteString readLink(EntryName name) throws FileException;

    /** Like all that create, it fails if the name is taken. */
    OpenFile createFile(EntryName name) throws FileException;

    /** The mode is narrowed by the process's mask. */
    void createFolder(EntryName name, int mode) throws FileException;

    /** Makes a symbolic link, FIFO, socket or device. */
    void createSpecial(EntryName name, Body body) throws FileException;

    void createHardLink(EntryName name, Folder existingFolder, EntryName existingName) throws FileException;

    /** Atomic. It never replaces a directory with something else. */
    void rename(EntryName from, EntryName to, boolean replace) throws FileException;

    /** Removes anything but a directory. */
    void remove(EntryName name) throws FileException;

    void removeEmptyFolder(EntryName name) throws FileException;

    /** Makes all that was written to this folder's file system durable. */
    void syncFileSystem() throws FileException;
}
