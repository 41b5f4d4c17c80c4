package dev.coffer.remote.google;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.api.client.json.gson.GsonFactory;
import com.google.api.client.json.webtoken.JsonWebSignature;
import dev.coffer.error.LockedException;
import dev.coffer.error.NotFoundException;
import dev.coffer.error.SetupException;
import dev.coffer.error.UnavailableException;
import dev.coffer.remote.Remote;
import dev.coffer.remote.cloud.WithScriptedService;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.Payload;
import java.net.URL;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoogleRepliesTest extends WithScriptedService {
    private static final String URL = "gs://backups/site";
    private static final String NO_OBJECTS = "{\"kind\": \"storage#objects\"}";
    private static KeyPair keys;

    @BeforeAll
    static void makeKeys() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(1024);
        keys = generator.generateKeyPair();
    }

    @Override
    protected Remote remote() {
        return new GoogleRemote(options(URL, null, null, "coldline"));
    }

    @Test
    void putsWithAChecksumAndCoolsOnlyData() {
        answer(200, "{\"size\": \"3\"}");

        remote().put(PACK, DATA);
        remote().put(PACK, Payload.of(new byte[3]));

        assertThat(requests).hasSize(2);
        assertThat(requests.getFirst().body()).contains(MD5_OF_DATA, "COLDLINE", "site/" + PACK.path());
        assertThat(requests.getLast().body()).doesNotContain("storageClass");
        assertThatThrownBy(() -> remote().put(PACK, Payload.of(new byte[4]))).isInstanceOf(UnavailableException.class);
    }

    @Test
    void asksNothingMoreWhenTheMissingObjectIsNamed() {
        answer(404, "No such object: backups/site/" + PACK.path());

        assertThat(remote().size(PACK)).isEmpty();
        assertThatThrownBy(() -> remote().read(PACK, 0, 1)).isInstanceOf(NotFoundException.class);
        assertThat(requests).hasSize(2);
    }

    @Test
    void tellsALockFromAFailure() {
        answer(
                403,
                "{\"error\": {\"errors\": [{\"reason\": \"retentionPolicyNotMet\"}]}}",
                "Content-Type",
                "application/json");

        assertThatThrownBy(() -> remote().delete(PACK)).isInstanceOf(LockedException.class);
    }

    @Test
    void tradesASignedClaimForATokenOnce() throws Exception {
        answer(exchange -> send(
                exchange,
                200,
                exchange.getRequestURI().getPath().equals("/token")
                        ? "{\"access_token\": \"granted\", \"expires_in\": 3600}"
                        : NO_OBJECTS));
        Remote remote = loggedIn("\uFEFF" + keyFile("service_account").replace("\n", "\r\n"));
        assertThat(requests).isEmpty();

        remote.list(ObjectKind.PACK, null);
        remote.list(ObjectKind.KEY, null);

        assertThat(requests)
                .map(request -> request.headers().getFirst("Authorization"))
                .containsExactly(null, "Bearer granted", "Bearer granted");
        String assertion = requests.getFirst().body().replaceAll(".*assertion=([^&]*).*", "$1");
        JsonWebSignature claim = JsonWebSignature.parse(GsonFactory.getDefaultInstance(), assertion);
        assertThat(claim.verifySignature(keys.getPublic())).isTrue();
        assertThat(claim.getPayload().get("scope")).asString().endsWith("/devstorage.read_write");
    }

    @ParameterizedTest
    @CsvSource({
        "400, dev.coffer.error.StorageException",
        "503, dev.coffer.error.UnavailableException",
        "404, dev.coffer.error.StorageException"
    })
    void tellsARefusedLoginFromABusyOne(int status, Class<?> expected) {
        answer(status, "{\"error\": \"invalid_grant\"}");

        assertThatThrownBy(() -> loggedIn(keyFile("service_account")).size(PACK))
                .isExactlyInstanceOf(expected);
        assertThat(requests).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"external_account", "impersonated_service_account", "authorized_user", "\" broken"})
    void takesNoOtherKindOfCredential(String type) {
        assertThatThrownBy(() -> loggedIn(keyFile(type)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("STORE_SECRET")
                .hasNoCause();
        assertThat(requests).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"gs://Backups, , STORE_URL", "gs://backups, GLACIER, STORE_STORAGE_CLASS"})
    void namesTheSettingThatIsWrong(String url, String storageClass, String setting) {
        assertThatThrownBy(() -> new GoogleRemote(options(url, null, null, storageClass)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(setting);
    }

    private Remote loggedIn(String keyFile) {
        return new GoogleRemote(options(URL, null, keyFile, null));
    }

    private String keyFile(String type) {
        return """
                {
                  "type": "%s",
                  "private_key_id": "1",
                  "private_key": "-----BEGIN PRIVATE KEY-----\\n%s\\n-----END PRIVATE KEY-----\\n",
                  "client_email": "coffer@project.invalid",
                  "client_id": "2",
                  "token_uri": "%s/token"
                }
                """.formatted(
                type, Base64.getEncoder().encodeToString(keys.getPrivate().getEncoded()), endpoint());
    }
}
