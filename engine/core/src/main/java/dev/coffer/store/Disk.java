package dev.coffer.store;

import static java.util.Objects.requireNonNull;

import dev.coffer.error.CofferException;
import dev.coffer.error.NoSpaceException;
import dev.coffer.error.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;

/** Durable files on a local disk, and words for its failures. */
public final class Disk {
    private static final boolean POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");
    private static final Pattern FULL = Pattern.compile("No space left|quota exceeded|not enough space");

    private static final int COPY_BYTES = 256 << 10;

    private Disk() {}

    /** Writes a file that only its owner can read. After a crash it is there whole, or as it was before. */
    public static void writeAtomically(Path target, Path temporaryFolder, Payload payload) throws IOException {
        Path folder = requireNonNull(target.toAbsolutePath().getParent());
        createFolders(temporaryFolder);
        createFolders(folder);
        Path temporary = Files.createTempFile(temporaryFolder, "unfinished-", "");
        try {
            try (FileChannel out = FileChannel.open(temporary, StandardOpenOption.WRITE);
                    InputStream in = payload.source().open()) {
                long written = IOUtils.copyLarge(
                        in, Channels.newOutputStream(out), new byte[Math.clamp(payload.size(), 1, COPY_BYTES)]);
                if (written != payload.size()) {
                    throw new IOException("got " + written + " of " + payload.size() + " bytes to write");
                }
                out.force(true);
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            syncFolder(folder);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** Makes what is missing of a path, durably. */
    public static void createFolders(Path folder) throws IOException {
        Path parent = folder.toAbsolutePath().getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createFolders(parent);
            Files.createDirectories(folder);
            syncFolder(parent);
        }
    }

    /** Makes the names in a folder durable. Windows cannot open a folder, and NTFS journals its names. */
    static void syncFolder(Path folder) throws IOException {
        if (POSIX) {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }

    /** Deletes a folder and all in it, if it exists. */
    public static void deleteTree(Path folder) throws IOException {
        if (Files.exists(folder)) {
            PathUtils.deleteDirectory(folder);
        }
    }

    /** With its links resolved, as far as it exists. */
    public static Path realPathSoFar(Path target) throws IOException {
        Path absolute = target.toAbsolutePath();
        Path existing = absolute;
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        Path real = existing.toRealPath();
        for (int i = existing.getNameCount(); i < absolute.getNameCount(); i++) {
            real = real.resolve(absolute.getName(i)).normalize();
        }
        return real;
    }

    public static boolean isFull(Exception failure) {
        return FULL.matcher(String.valueOf(failure.getMessage())).find();
    }

    /** The error for a failed action, such as "write packs/ab/ab12". */
    public static CofferException failure(String action, Path place, Exception cause) {
        if (isFull(cause)) {
            return new NoSpaceException(
                    "The disk that holds " + place + " is full. Free some space and try again.", cause);
        }
        String reason = switch (cause) {
            case AccessDeniedException denied -> "no permission for " + denied.getFile();
            case NoSuchFileException missing -> missing.getFile() + " does not exist";
            case FileAlreadyExistsException taken -> taken.getFile() + " is in the way";
            default -> String.valueOf(cause.getMessage());
        };
        return new StorageException("Could not %s in %s: %s.".formatted(action, place, reason), cause);
    }
}
