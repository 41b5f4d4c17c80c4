package dev.coffer.remote.webdav;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.error.StorageException;
import dev.coffer.remote.Remote;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.remote.StoreServer;
import dev.coffer.remote.folders.FoldersContract;
import dev.coffer.remote.folders.Options;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WebDavRemoteTest extends FoldersContract {
    @AutoClose
    static final StoreServer SERVER = StoreServer.webDav();

    @Override
    protected StoreServer server() {
        return SERVER;
    }

    @Override
    protected Remote connect(RemoteOptions options) {
        return new WebDavRemote(options);
    }

    @Test
    void leavesAGoodObjectAlone() throws IOException {
        ObjectName name = newName(ObjectKind.PACK);
        remote.put(name, Payload.of(new byte[9]));
        Files.setLastModifiedTime(folder.resolve(name.path()), FileTime.fromMillis(0));

        remote.put(name, Payload.of(new byte[9]));

        assertThat(Files.getLastModifiedTime(folder.resolve(name.path())).toMillis())
                .isZero();
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    void takesARefusedLoginNeitherForAnAbsenceNorForAnOutage() {
        try (Remote refused =
                connect(Options.of(options.url().toString(), options.user(), "wrong", null, options.stall()))) {
            assertThatThrownBy(() -> refused.size(ObjectName.DESCRIPTOR))
                    .isExactlyInstanceOf(StorageException.class)
                    .hasMessageContainingAll("401", "COFFER_STORE_SECRET");
        }
    }
}
