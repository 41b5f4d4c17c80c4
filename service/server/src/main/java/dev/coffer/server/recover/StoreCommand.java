package dev.coffer.server.recover;

import dev.coffer.error.SetupException;
import dev.coffer.parity.ParityStore;
import dev.coffer.repository.Repository;
import dev.coffer.server.setup.Secrets;
import dev.coffer.store.DirectoryStore;
import dev.coffer.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What every command does first: find the store and the passphrase, as {@code serve} does. */
abstract class StoreCommand implements Callable<Integer> {
    @Option(
            names = "--store",
            paramLabel = "FOLDER",
            description = "The repository. Default: COFFER_STORE_URL, or repository in COFFER_HOME.")
    @Nullable
    String store;

    @Option(names = "--passphrase-file", paramLabel = "FILE", description = "A UTF-8 file with the passphrase.")
    @Nullable
    Path passphraseFile;

    /** Returns whether nothing is missing from the result. */
    abstract boolean run(Session session) throws IOException;

    @Override
    public Integer call() throws IOException {
        Store opened = ParityStore.over(new DirectoryStore(storeFolder()), false);
        if (!Repository.existsIn(opened)) {
            throw new SetupException(
                    "There is no repository in " + opened.location() + ". Name its folder with --store.");
        }
        try (Session session = new Session(opened, passphrase())) {
            boolean whole = run(session);
            session.flush();
            return whole ? 0 : Recover.INCOMPLETE;
        }
    }

    Path storeFolder() {
        String address = store == null ? System.getenv("COFFER_STORE_URL") : store;
        if (address != null && (address.isBlank() || address.contains("://"))) {
            throw new SetupException(
                    "The store must be the path of a folder. This release has no other kind of store.");
        }
        return address == null
                ? home().resolve("repository")
                : Path.of(address).toAbsolutePath().normalize();
    }

    private String passphrase() throws IOException {
        if (passphraseFile != null) {
            return Secrets.read(passphraseFile).value();
        }
        Optional<String> found = Secrets.given(
                        System.getenv(), "COFFER_PASSPHRASE", System.getenv("COFFER_PASSPHRASE_FILE"))
                // The home's passphrase is not for some other store.
                .or(() -> Optional.of(home().resolve("secrets/passphrase"))
                        .filter(kept -> store == null && Files.exists(kept))
                        .map(Secrets::read))
                .map(secret -> secret.value());
        return found.isPresent() ? found.get() : Terminal.askPassphrase();
    }

    private static Path home() {
        return Path.of(System.getenv().getOrDefault("COFFER_HOME", "coffer-data"))
                .toAbsolutePath()
                .normalize();
    }
}
