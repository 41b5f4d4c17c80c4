package dev.coffer.server.setup;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.coffer.error.SetupException;
import dev.coffer.repository.Repository;
import dev.coffer.store.Disk;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A note that this home has had a repository. It is not in {@code state/}, which anyone may delete. */
record KnownRepository(Path note) {
    /** An empty store where a repository was is a disk that is not mounted, far more often than a fresh start. */
    void refuseEmptyStore(Store store) {
        if (Files.exists(note) && !Repository.existsIn(store)) {
            throw new SetupException(
                    "The repository that this server knew is not in %s. Is its disk mounted? To start a new, empty repository there, delete %s."
                            .formatted(store.location(), note));
        }
    }

    void remember(Repository repository) {
        Path folder = requireNonNull(note.getParent());
        try {
            if (!Files.exists(note)) {
                Disk.writeAtomically(note, folder, Payload.of((repository.id() + "\n").getBytes(US_ASCII)));
            }
        } catch (IOException e) {
            throw Disk.failure("write " + note.getFileName(), folder, e);
        }
    }
}
