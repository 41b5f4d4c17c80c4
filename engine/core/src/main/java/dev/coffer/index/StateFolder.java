package dev.coffer.index;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.SetupException;
import dev.coffer.store.Disk;
import dev.coffer.store.Payload;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's disposable files. One process holds the folder at a time; the system lets go of it in a crash. */
public final class StateFolder implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StateFolder.class);

    private final Path root;
    private final FileChannel lock;

    public StateFolder(Path root) {
        this.root = root;
        try {
            Files.createDirectories(root);
            lock = FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new SetupException(
                        "Another Coffer server is using " + root + ". Stop it, or give this one its own COFFER_HOME.");
            }
            Disk.deleteTree(spool());
        } catch (IOException e) {
            throw Disk.failure("prepare the state", root, e);
        }
    }

    /** Binds the folder to a repository, dropping what it knew of any other. */
    public void serve(RandomId repository) {
        byte[] id = (repository + "\n").getBytes(US_ASCII);
        try {
            if (Files.exists(marker())) {
                if (Arrays.equals(id, Files.readAllBytes(marker()))) {
                    return;
                }
                LOG.warn("{} was made for another repository, and is rebuilt.", root);
            }
            Disk.deleteTree(index());
            Disk.writeAtomically(marker(), spool(), Payload.of(id));
        } catch (IOException e) {
            throw Disk.failure("prepare the state", root, e);
        }
    }

    /** The number in the name changes with the index's layout, so that another release builds its own. */
    public Path index() {
        return root.resolve("index-2");
    }

    /** Packs that are being written, and scratch files; all sealed. */
    public Path spool() {
        return root.resolve("spool");
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw Disk.failure("let go of the state", root, e);
        }
    }

    private Path marker() {
        return root.resolve("repository-id");
    }
}
