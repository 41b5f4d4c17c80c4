package dev.coffer.remote.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.error.FrozenException;
import dev.coffer.error.LockedException;
import dev.coffer.error.SetupException;
import dev.coffer.remote.Remote;
import dev.coffer.remote.cloud.WithScriptedService;
import dev.coffer.store.Payload;
import dev.coffer.store.Warmth;
import java.net.URI;
import java.net.URL;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AzureRepliesTest extends WithScriptedService {
    private static final String KEY = Base64.getEncoder().encodeToString(new byte[64]);
    private static final String URL = "azure://backups/site";

    @Override
    protected Remote remote() {
        return new AzureRemote(options(URL, "account", KEY, "archive"));
    }

    @Test
    void putsWithAChecksumAndArchivesOnlyData() {
        answer(201, "", "x-ms-request-server-encrypted", "true");

        remote().put(PACK, DATA);
        remote().put(PACK, Payload.of(new byte[1]));

        assertThat(requests)
                .map(request -> request.headers().getFirst("x-ms-access-tier"))
                .containsExactly("Archive", null);
        assertThat(requests.getFirst().uri().getPath()).isEqualTo("/account/backups/site/" + PACK.path());
        assertThat(requests.getFirst().headers().getFirst("Content-MD5")).isEqualTo(MD5_OF_DATA);
    }

    @Test
    void takesAPutAsDoneIfTheArchiveHasTheseBytes() {
        answer(exchange -> {
            boolean put = exchange.getRequestMethod().equals("PUT");
            send(exchange, put ? 409 : 200, "", "x-ms-error-code", "BlobArchived", "Content-MD5", MD5_OF_DATA);
        });

        remote().put(PACK, DATA);
        assertThatThrownBy(() -> remote().put(PACK, Payload.of(new byte[3]))).isInstanceOf(FrozenException.class);
    }

    @Test
    void asksNothingMoreOfABlobThatIsThawing() {
        answer(200, "", "x-ms-access-tier", "Archive", "x-ms-archive-status", "rehydrate-pending-to-hot");

        assertThat(remote().thaw(PACK)).isEqualTo(Warmth.THAWING);
        assertThat(requests).map(Request::method).containsExactly("HEAD");
    }

    @Test
    void tellsALockFromAFailure() {
        answer(409, "", "x-ms-error-code", "BlobImmutableDueToPolicy");

        assertThatThrownBy(() -> remote().delete(PACK)).isInstanceOf(LockedException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sv=2021-12-02&sig=hush%2B%3D", "\uFEFF?sig=hush%2B%3D&sp=rwdl\r\n"})
    void sendsASasTokenAndNeverShowsIt(String token) {
        answer(403, "Signature did not match: hush", "x-ms-error-code", "AuthenticationFailed");
        Remote remote = new AzureRemote(options(URL, "account", token, null));

        assertThatThrownBy(() -> remote.read(PACK, 0, 1))
                .hasMessageContaining("STORE_SECRET")
                .hasMessageNotContaining("hush")
                .hasNoCause();
        assertThat(requests.getFirst().uri().getRawQuery().split("&")).contains("sig=hush%2B%3D");
        assertThat(requests.getFirst().headers()).doesNotContainKey("Authorization");
    }

    @ParameterizedTest
    @CsvSource({
        "azure://Backups, account, hush, , STORE_URL",
        "azure://backups, , hush, , STORE_USER",
        "azure://backups, example.org/, hush, , STORE_USER",
        "azure://backups, account, , , STORE_SECRET",
        "azure://backups, account, AccountName=a;AccountKey=hush, , STORE_SECRET",
        "azure://backups, account, https://account.invalid/c?sig=hush, , STORE_SECRET",
        "azure://backups, account, hush, GLACIER, STORE_STORAGE_CLASS"
    })
    void namesTheSettingThatIsWrong(String url, String user, String secret, String tier, String setting) {
        assertThatThrownBy(() -> new AzureRemote(options(url, user, secret, tier)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(setting)
                .hasMessageNotContaining("hush");
    }

    @ParameterizedTest
    @CsvSource({
        ", https://account.blob.core.windows.net",
        "https://account.blob.core.chinacloudapi.cn/, https://account.blob.core.chinacloudapi.cn",
        "http://127.0.0.1:10000, http://127.0.0.1:10000/account",
        "http://localhost:10000/account/, http://localhost:10000/account"
    })
    void findsTheAccountsAddress(URI given, String expected) {
        assertThat(AzureClients.endpoint(given, "account")).isEqualTo(expected);
    }
}
