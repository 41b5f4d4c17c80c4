package dev.coffer.files;

import com.sun.jna.Platform;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A file system, seen as paths of names from one top. On Windows, the first name is a drive or a share. */
sealed interface Host permits LinuxHost, PlainHost {
    /** The system calls are for these alone. */
    boolean IS_LINUX = Platform.isLinux() && Platform.is64Bit() && (Platform.isIntel() || Platform.isARM());

    Host LOCAL = IS_LINUX ? new LinuxHost() : new PlainHost(FileSystems.getDefault());

    /** A folder to start from, and the names that lead on from it. */
    record Way(Folder top, List<EntryName> names) {}

    /** Empty unless it is absolute, with no {@code ..} or NUL. */
    Optional<EntryPath> parse(String spelled);

    EntryPath namesOf(Path path);

    /** For another program. */
    String textOf(EntryPath path);

    /** The path with its symbolic links resolved. Empty if that fails for any reason. */
    Optional<EntryPath> resolve(EntryPath path);

    /** Follows links on the way to the last name. Empty if there is nothing that this process can reach. */
    Optional<Status> statusAt(EntryPath path);

    Way wayTo(EntryPath path) throws FileException;
}
