package dev.coffer.files;

import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.stream.Streams;

/**
 * Any file system, through Java alone. It has no extended attributes or special files, and works by path: someone who
 * swaps a folder for a link while it runs can lead it elsewhere.
 */
final class PlainHost implements Host {
    private final FileSystem files;
    private final boolean windows;

    PlainHost(FileSystem files) {
        this.files = files;
        this.windows = files.getSeparator().equals("\\");
    }

    @Override
    public Optional<EntryPath> parse(String spelled) {
        try {
            return Optional.of(files.getPath(spelled))
                    .filter(Path::isAbsolute)
                    .filter(path ->
                            Streams.of(path).noneMatch(name -> name.toString().equals("..")))
                    .map(this::namesOf);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    @Override
    public EntryPath namesOf(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        List<EntryName> names = new ArrayList<>();
        if (windows) {
            names.add(EntryName.of(String.valueOf(absolute.getRoot()).toUpperCase(Locale.ROOT)));
        }
        absolute.forEach(name -> names.add(nameOf(name)));
        return new EntryPath(names);
    }

    @Override
    public String textOf(EntryPath path) {
        return pathOf(path).toString();
    }

    @Override
    public Optional<EntryPath> resolve(EntryPath path) {
        try {
            return windows && path.names().isEmpty()
                    ? Optional.empty()
                    : Optional.of(namesOf(pathOf(path).toRealPath()));
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    @Override
    public Optional<Status> statusAt(EntryPath path) {
        try {
            return Optional.of(new PlainNode(this, pathOf(path)).status());
        } catch (FileException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    @Override
    public Way wayTo(EntryPath path) {
        int top = windows ? 1 : 0;
        return new Way(
                new PlainFolder(this, pathOf(path.prefix(top))),
                path.names().subList(top, path.names().size()));
    }

    /** Whether there are owners, modes and inode numbers. */
    boolean isUnix() {
        return files.supportedFileAttributeViews().contains("unix");
    }

    String localName(EntryName name) {
        return windows ? WindowsNames.toLocal(name.toString()) : name.toString();
    }

    EntryName nameOf(Path path) {
        String name = String.valueOf(path.getFileName());
        return EntryName.of(windows ? WindowsNames.fromLocal(name) : name);
    }

    private Path pathOf(EntryPath path) {
        Iterator<EntryName> names = path.names().iterator();
        Path result = files.getPath(windows && names.hasNext() ? names.next().toString() : "/");
        while (names.hasNext()) {
            result = result.resolve(localName(names.next()));
        }
        return result;
    }
}
