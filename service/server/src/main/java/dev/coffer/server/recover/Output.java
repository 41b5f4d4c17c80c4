package dev.coffer.server.recover;

import static java.util.Objects.requireNonNull;

import dev.coffer.error.InvalidInputException;
import dev.coffer.progress.Progress;
import dev.coffer.store.Disk;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.commons.io.output.ProxyOutputStream;

/** Where one file or a tar goes. */
final class Output {
    /** Writes all of it, or throws. */
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private Output() {}

    static void toStream(Content content, OutputStream out, Progress progress) throws IOException {
        content.writeTo(new ProxyOutputStream(out) {
            @Override
            protected void beforeWrite(int count) {
                progress.throwIfCancelled();
            }
        });
        out.flush();
    }

    /** The file is its owner's alone, and gets its name only when it is whole and on disk. */
    static void toFile(Content content, Path file, boolean overwrite, Progress progress) {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !(overwrite && Files.isRegularFile(file))) {
            throw new InvalidInputException(
                    file + " exists. Choose another name; --overwrite replaces an ordinary file.");
        }
        Path folder = requireNonNull(file.getParent());
        try {
            Path partial = Files.createTempFile(folder, "coffer-", ".partial");
            try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
                toStream(content, new BufferedOutputStream(out), progress);
                out.getFD().sync();
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw Disk.failure("write " + file.getFileName(), folder, e);
        }
    }

    /** The target's real path. Nothing is restored into the store. */
    static Path outside(List<Path> stores, Path target) throws IOException {
        Path real = Disk.realPathSoFar(target);
        for (Path store : stores) {
            if (real.startsWith(store.toRealPath())) {
                throw new InvalidInputException(target + " is inside the store. Restore to another place.");
            }
        }
        return real;
    }
}
