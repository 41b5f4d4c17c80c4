package dev.coffer.remote.google;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.error.StorageException;
import dev.coffer.remote.Remote;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.remote.RemoteStore;
import dev.coffer.remote.StoreServer;
import dev.coffer.remote.cloud.WithScriptedService;
import dev.coffer.store.Store;
import dev.coffer.store.StoreContract;
import java.net.URI;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag(StoreServer.TAG)
class GoogleStoreTest extends StoreContract {
    @AutoClose
    static final StoreServer SERVER = StoreServer.google();

    private final RemoteOptions options = SERVER.fresh();
    private final Store store = new RemoteStore(new GoogleRemote(options));

    @Override
    protected Store store() {
        return store;
    }

    @Test
    void takesNoMissingBucketForAMissingObject() {
        URI elsewhere = URI.create(options.url().getScheme() + "://missing/site");
        Remote remote = new GoogleRemote(new RemoteOptions(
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
