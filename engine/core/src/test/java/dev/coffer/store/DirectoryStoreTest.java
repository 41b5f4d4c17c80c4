package dev.coffer.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DirectoryStoreTest extends StoreContract {
    @TempDir
    Path folder;

    @Override
    protected Store store() {
        return new DirectoryStore(folder.resolve("new/repository"));
    }

    @Test
    void ignoresFilesThatAreNotObjects() throws IOException {
        ObjectName name = newName(ObjectKind.PACK);
        store().put(name, Payload.of(new byte[1]));
        Path file = folder.resolve("new/repository").resolve(name.path());
        Files.createFile(file.resolveSibling(".DS_Store"));
        Files.createFile(file.resolveSibling(name.id() + ".bak"));
        Files.createFile(
                file.getParent().resolveSibling(newName(ObjectKind.PACK).id().toString()));

        assertThat(list(ObjectKind.PACK)).map(Store.Listed::name).containsExactly(name);
    }

    @Test
    void discardsWhatAKilledPutLeft() throws IOException {
        store().put(newName(ObjectKind.PACK), Payload.of(new byte[1]));
        Path left = Files.createFile(folder.resolve("new/repository/tmp/unfinished-1"));

        store().discardUnfinished();

        assertThat(left).doesNotExist();
        assertThat(list(ObjectKind.PACK)).hasSize(1);
    }

    @Test
    void makesNothingUntilAPut() {
        list(ObjectKind.PACK);
        store().size(ObjectName.DESCRIPTOR);

        assertThat(folder).isEmptyDirectory();
    }
}
