package dev.coffer.remote.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.error.FrozenException;
import dev.coffer.error.StorageException;
import dev.coffer.remote.Remote;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.remote.RemoteStore;
import dev.coffer.remote.StoreServer;
import dev.coffer.remote.cloud.WithScriptedService;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;
import dev.coffer.store.StoreContract;
import dev.coffer.store.Warmth;
import java.net.URI;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag(StoreServer.TAG)
class AzureStoreTest extends StoreContract {
    @AutoClose
    static final StoreServer SERVER = StoreServer.azure();

    private final RemoteOptions options = SERVER.fresh();
    private final Store store = new RemoteStore(new AzureRemote(options));

    @Override
    protected Store store() {
        return store;
    }

    @Test
    void freezesDataInTheArchiveTierAndThawsIt() {
        Remote remote = new AzureRemote(new RemoteOptions(
                options.url(),
                options.provider(),
                options.endpoint(),
                null,
                options.user(),
                options.secret(),
                false,
                null,
                "Archive",
                null,
                options.stall(),
                "STORE_",
                null));
        ObjectName pack = newName(ObjectKind.PACK);
        Payload data = new Payload(3, Payload.of(new byte[] {1, 2, 3}).source(), false, new Payload.Bulk(1, 2));
        remote.put(pack, data);
        remote.put(pack, data);

        assertThat(remote.warmth(pack)).isEqualTo(Warmth.FROZEN);
        assertThatThrownBy(() -> remote.read(pack, 0, 1)).isInstanceOf(FrozenException.class);
        assertThat(remote.thaw(pack)).isEqualTo(Warmth.READY);
        assertThat(remote.read(pack, 1, 1)).containsExactly(2);
    }

    @Test
    void takesNoMissingBucketForAMissingObject() {
        URI elsewhere = URI.create(options.url().getScheme() + "://missing/site");
        Remote remote = new AzureRemote(new RemoteOptions(
                elsewhere,
                options.provider(),
                options.endpoint(),
                null,
                options.user(),
                options.secret(),
                false,
                null,
                null,
                null,
                options.stall(),
                "STORE_",
                null));

        for (Runnable call : WithScriptedService.everyCall(remote)) {
            assertThatThrownBy(call::run)
                    .isExactlyInstanceOf(StorageException.class)
                    .hasMessageContaining("STORE_URL");
        }
    }
}
