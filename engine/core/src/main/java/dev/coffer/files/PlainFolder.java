package dev.coffer.files;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.Spelling;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryName;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;

/** A folder through Java alone. Where names that differ only in case are one, the second is refused. */
final class PlainFolder extends PlainNode implements Folder {
    private static final int PRIVATE_MODE = 0600;

    PlainFolder(PlainHost host, Path path) {
        super(host, path);
    }

    @Override
    public void list(Visitor visitor) throws FileException {
        call(() -> {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
                for (Path child : children) {
                    if (!visitor.visit(host.nameOf(child), isFolder(child))) {
                        break;
                    }
                }
                return true;
            } catch (DirectoryIteratorException e) {
                throw requireNonNull(e.getCause());
            }
        });
    }

    @Override
    public Status status(EntryName name) throws FileException {
        return openNode(name).status();
    }

    @Override
    public Optional<Status> find(EntryName name) throws FileException {
        Optional<Status> found = Folder.super.find(name);
        if (found.isPresent()) {
            EntryName there = host.nameOf(call(() -> child(name).toRealPath(LinkOption.NOFOLLOW_LINKS)));
            if (!there.equals(name)) {
                throw new FileException(
                        FileException.Kind.EXISTS,
                        "This system takes its name for " + Spelling.quote(there.bytes()) + ", which is there");
            }
        }
        return found;
    }

    @Override
    public Folder openFolder(EntryName name) throws FileException {
        if (status(name).type() != Status.Type.DIRECTORY) {
            throw new FileException(FileException.Kind.OTHER, "Not a directory");
        }
        return new PlainFolder(host, child(name));
    }

    @Override
    public OpenFile openFile(EntryName name) throws FileException {
        // Opening a FIFO would wait for its writer.
        if (status(name).type() != Status.Type.FILE) {
            throw new FileException(FileException.Kind.OTHER, "It is no longer a file");
        }
        return new PlainFile(
                host,
                child(name),
                call(() -> FileChannel.open(child(name), StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS)));
    }

    @Override
    public Node openNode(EntryName name) throws FileException {
        return new PlainNode(host, child(name));
    }

    @Override
    public ByteString readLink(EntryName name) throws FileException {
        Path link = child(name);
        Path target = call(() -> Files.isSymbolicLink(link) ? Files.readSymbolicLink(link) : link.toRealPath());
        return Spelling.toBytes(target.toString().replace(path.getFileSystem().getSeparator(), "/"));
    }

    @Override
    public OpenFile createFile(EntryName name) throws FileException {
        Set<OpenOption> options =
                Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SPARSE);
        return new PlainFile(
                host, child(name), call(() -> FileChannel.open(child(name), options, permissions(PRIVATE_MODE))));
    }

    @Override
    public void createFolder(EntryName name, int mode) throws FileException {
        call(() -> Files.createDirectory(child(name), permissions(mode)));
    }

    @Override
    public void createSpecial(EntryName name, Body body) throws FileException {
        if (!(body instanceof Body.Symlink link)) {
            throw unsupported();
        }
        call(() -> Files.createSymbolicLink(child(name), path.getFileSystem().getPath(Spelling.of(link.target()))));
    }

    @Override
    public void createHardLink(EntryName name, Folder existingFolder, EntryName existingName) throws FileException {
        // macOS would link to where a symbolic link leads.
        if (existingFolder.status(existingName).type() != Status.Type.FILE) {
            throw unsupported();
        }
        call(() -> Files.createLink(child(name), ((PlainFolder) existingFolder).child(existingName)));
    }

    /** One at a time, since Java looks whether a name is free before it renames. */
    @Override
    public synchronized void rename(EntryName from, EntryName to, boolean replace) throws FileException {
        if (replace) {
            letGo(to);
            call(() -> Files.move(
                    child(from), child(to), StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING));
        } else {
            call(() -> Files.move(child(from), child(to)));
        }
    }

    @Override
    public void remove(EntryName name) throws FileException {
        letGo(name);
        removeEmptyFolder(name);
    }

    @Override
    public void removeEmptyFolder(EntryName name) throws FileException {
        call(() -> Files.deleteIfExists(child(name)));
    }

    /** Each file was synced as it was finished. */
    @Override
    public void syncFileSystem() {}

    /** Windows neither replaces nor deletes a file that is read-only. */
    private void letGo(EntryName name) throws FileException {
        if (!host.isUnix()) {
            openNode(name).setMode(PRIVATE_MODE);
        }
    }

    private boolean isFolder(Path child) {
        try {
            return new PlainNode(host, child).status().type() == Status.Type.DIRECTORY;
        } catch (FileException e) {
            // Whoever looks at that name meets the failure, and the other names are still listed.
            return false;
        }
    }

    private Path child(EntryName name) throws FileException {
        return call(() -> path.resolve(host.localName(name)));
    }

    private FileAttribute<?>[] permissions(int mode) {
        StringBuilder text = new StringBuilder();
        for (int bit = 0; bit < 9; bit++) {
            text.append((mode & (0400 >> bit)) == 0 ? '-' : "rwx".charAt(bit % 3));
        }
        return host.isUnix()
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(text.toString()))
                }
                : new FileAttribute<?>[0];
    }
}
