package dev.coffer.files;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.InvalidInputException;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The folders that the operator lets the server use. Paths are absolute and in their {@link Spelling}. Every refusal is
 * an {@link InvalidInputException}, and reads the same whether or not anything exists where a link leads.
 */
public final class AllowedPaths {
    private static final int MAX_PATH_BYTES = 4095;
    private static final int TARGET_MODE = 0700;
    private static final int PARENT_MODE = 0755;

    private final Host host;
    private final List<EntryPath> allowed;
    private final List<EntryPath> forbidden;
    private final List<EntryPath> writable;
    private final String settingName;

    /** What is forbidden stays so inside an allowed folder. Nothing needs to exist yet. */
    public AllowedPaths(List<Path> allowed, List<Path> forbidden, String settingName) {
        this(allowed, forbidden, List.of(), settingName);
    }

    /** A link below a writable folder may be a restore's work, so it does not move an allowed folder that lies there. */
    public AllowedPaths(List<Path> allowed, List<Path> forbidden, List<Path> writable, String settingName) {
        this(Host.LOCAL, allowed, forbidden, writable, settingName);
    }

    AllowedPaths(Host host, List<Path> allowed, List<Path> forbidden, List<Path> writable, String settingName) {
        this.host = host;
        this.writable = writable.stream().map(host::namesOf).toList();
        this.allowed = allowed.stream().map(host::namesOf).toList();
        this.forbidden = forbidden.stream().map(host::namesOf).toList();
        this.settingName = settingName;
    }

    /** Judges a path by its names alone. Opening it may still be refused. */
    public void check(String spelledPath) {
        parse(spelledPath);
    }

    public Folder open(String spelledPath) {
        return openIfPresent(spelledPath).orElseThrow(() -> unusable(spelledPath));
    }

    /** Empty if the folder is missing, and its place is allowed. */
    public Optional<Folder> openIfPresent(String spelledPath) {
        return descend(spelledPath, false);
    }

    /** Makes what is missing. A new folder at the end of the path is for its owner alone. */
    public Folder openOrCreate(String spelledPath) {
        return descend(spelledPath, true).orElseThrow(() -> unusable(spelledPath));
    }

    /** The path of a file or socket with its links resolved, as text, for what cannot be handed an open file. */
    public String realPath(String spelledPath, Status.Type type) {
        EntryPath path = parse(spelledPath);
        Fence fence = fence();
        return host.resolve(path)
                .filter(real -> isUnderRealRoot(real) && real.bytes().isValidUtf8() && leadsTo(real, type, fence))
                .map(host::textOf)
                .orElseThrow(() -> unusable(spelledPath, type.name().toLowerCase(Locale.ROOT)));
    }

    /** The forbidden places as they are now, for work that goes on below an opened folder. */
    public Fence fence() {
        return new Fence(host, forbidden);
    }

    private EntryPath parse(String spelledPath) {
        EntryPath path = Optional.of(spelledPath)
                .filter(spelled -> Spelling.toBytes(spelled).size() <= MAX_PATH_BYTES)
                .flatMap(host::parse)
                .orElseThrow(() -> new InvalidInputException(
                        "%s must be an absolute path within %s, with no `..` or NUL and at most %d bytes."
                                .formatted(Spelling.quote(spelledPath), settingName, MAX_PATH_BYTES)));
        if (allowed.stream().noneMatch(path::startsWith)) {
            throw new InvalidInputException("%s is not within %s. The server's operator can add a folder there."
                    .formatted(Spelling.quote(spelledPath), settingName));
        }
        if (forbidden.stream().anyMatch(path::startsWith)) {
            throw new InvalidInputException("%s holds Coffer's own data, which %s cannot allow."
                    .formatted(Spelling.quote(spelledPath), settingName));
        }
        return path;
    }

    /** Links are followed only to learn the real path. One that turns up on the way down it ends the descent. */
    private Optional<Folder> descend(String spelledPath, boolean create) {
        EntryPath path = parse(spelledPath);
        Fence fence = fence();
        int existing = path.names().size();
        Optional<EntryPath> resolved = host.resolve(path);
        while (resolved.isEmpty() && existing > 0) {
            resolved = host.resolve(path.prefix(--existing));
        }
        EntryPath real = resolved.filter(this::isUnderRealRoot).orElseThrow(() -> unusable(spelledPath));
        List<EntryName> missing = path.names().subList(existing, path.names().size());
        try {
            Host.Way way = host.wayTo(real);
            Folder folder = way.top();
            for (EntryName name : way.names()) {
                folder = step(folder, name, fence);
            }
            if (!missing.isEmpty() && !create) {
                requireAbsent(folder, missing.getFirst());
                return Optional.empty();
            }
            for (int i = 0; i < missing.size(); i++) {
                createIn(folder, missing.get(i), i == missing.size() - 1 ? TARGET_MODE : PARENT_MODE);
                folder = step(folder, missing.get(i), fence);
            }
            return Optional.of(folder);
        } catch (FileException e) {
            throw unusable(spelledPath);
        }
    }

    private boolean leadsTo(EntryPath real, Status.Type type, Fence fence) {
        return host.statusAt(real).filter(status -> status.type() == type).isPresent()
                && IntStream.rangeClosed(1, real.names().size())
                        .allMatch(count -> host.statusAt(real.prefix(count))
                                .filter(status -> !fence.forbidsReading(status))
                                .isPresent());
    }

    private boolean isUnderRealRoot(EntryPath real) {
        return allowed.stream().flatMap(root -> realRoot(root).stream()).anyMatch(real::startsWith);
    }

    private Optional<EntryPath> realRoot(EntryPath root) {
        List<EntryPath> realWritable = writable.stream()
                .flatMap(folder -> host.resolve(folder).stream())
                .toList();
        for (int count = 0; count < root.names().size(); count++) {
            Optional<EntryPath> above = host.resolve(root.prefix(count))
                    .filter(real -> realWritable.stream().anyMatch(real::startsWith));
            if (above.isPresent()) {
                return Optional.of(new EntryPath(Stream.concat(
                                above.get().names().stream(),
                                root.names().stream().skip(count))
                        .toList()));
            }
        }
        return host.resolve(root);
    }

    /** Closes the parent. */
    private static Folder step(Folder parent, EntryName name, Fence fence) throws FileException {
        try (parent) {
            Folder child = parent.openFolder(name);
            try {
                if (fence.forbidsReading(child.status())) {
                    throw new FileException(FileException.Kind.DENIED, "Coffer's own data is there");
                }
                return child;
            } catch (FileException e) {
                child.close();
                throw e;
            }
        }
    }

    /** Closes the parent. A name that is there but did not resolve is a link to somewhere unknown. */
    private static void requireAbsent(Folder parent, EntryName name) throws FileException {
        try (parent) {
            if (parent.find(name).isPresent()) {
                throw new FileException(FileException.Kind.EXISTS, "A link is in the way");
            }
        }
    }

    /** Closes the parent if it fails. */
    private static void createIn(Folder parent, EntryName name, int mode) throws FileException {
        try {
            parent.createFolder(name, mode);
        } catch (FileException e) {
            if (!e.is(FileException.Kind.EXISTS)) {
                parent.close();
                throw e;
            }
        }
    }

    private InvalidInputException unusable(String spelledPath) {
        return unusable(spelledPath, "folder");
    }

    private InvalidInputException unusable(String spelledPath, String kind) {
        return new InvalidInputException(
                "%s is not a %s that Coffer can use. It is missing or not a %s, Coffer lacks permission, or a link leads out of %s or into its own data."
                        .formatted(Spelling.quote(spelledPath), kind, kind, settingName));
    }
}
