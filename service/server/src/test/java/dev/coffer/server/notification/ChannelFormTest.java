package dev.coffer.server.notification;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.encoding.Json;
import dev.coffer.error.InvalidInputException;
import dev.coffer.server.api.ChannelJson;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChannelFormTest {
    private static final String MAIL = "'type': 'smtp', 'from': 'a@example.com', 'to': ['b@example.com'], ";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type       | 'url': 'https://example.com/SECRET'
            url        | 'type': 'slack'
            url        | 'type': 'slack', 'url': 'file:///SECRET'
            url        | 'type': 'slack', 'url': 'https://example.com/SECRET SECRET'
            url        | 'type': 'slack', 'url': 'https://me:SECRET@example.com/'
            host       | 'type': 'slack', 'url': 'https://example.com/', 'host': 'example.com'
            signingKey | 'type': 'webhook', 'url': 'https://example.com/'
            signingKey | 'type': 'webhook', 'url': 'https://example.com/', 'signingKey': 'SECRET'
            signingKey | 'type': 'webhook', 'url': 'https://example.com/', 'signingKey': 'whsec_SECRET and no Base64 at all'
            token      | 'type': 'ntfy', 'url': 'https://example.com/', 'token': 'SECRET\\r\\nX-Email: a@example.com'
            host       | MAIL 'host': 'example.com:587'
            port       | MAIL 'host': 'example.com', 'port': 0
            password   | MAIL 'host': 'example.com', 'user': 'me'
            user       | MAIL 'host': 'example.com', 'password': 'SECRET'
            security   | MAIL 'host': 'example.com', 'user': 'me', 'password': 'SECRET', 'security': 'none'
            to         | 'type': 'smtp', 'host': 'mail', 'from': 'a@example.com', 'to': []
            to         | 'type': 'smtp', 'host': 'mail', 'from': 'a@example.com', 'to': ['b@example.com, c@example.com']
            from       | 'type': 'smtp', 'host': 'mail', 'from': 'a@example.com\\nBcc: c@example.com', 'to': ['b@example.com']
            """)
    void aFaultNamesItsFieldAndNoSecret(String field, String members) {
        assertThatThrownBy(() -> read(members, null))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith("The field " + field + " ")
                .hasMessageNotContaining("SECRET");
    }

    @Test
    void aTokenStaysUntilItIsEmptiedOrTheUrlChanges() {
        Channel old = read("'type': 'ntfy', 'url': 'https://example.com/a', 'token': 'SECRET'", null);

        assertThat(read("'type': 'ntfy'", old)).isEqualTo(old);
        assertThat(read("'type': 'ntfy', 'token': ''", old).settings().getToken())
                .isNull();
        assertThat(read("'type': 'ntfy', 'url': 'https://example.com/b'", old)
                        .settings()
                        .getToken())
                .isNull();
        assertThat(old.toString() + old.toJson()).doesNotContain("SECRET", "/a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'host': 'other'",
                "'host': 'mail', 'port': 2525",
                "'host': 'mail', 'port': 587, 'security': 'none'"
            })
    void aPasswordDoesNotFollowItsChannelElsewhere(String change) {
        Channel old = read("MAIL 'user': 'me', 'host': 'mail', 'password': 'SECRET'", null);

        assertThatThrownBy(() -> read("MAIL 'user': 'me', " + change, old)).hasMessageContaining("password");
    }

    private static Channel read(String members, Channel old) {
        String json = "{" + members.replace("MAIL ", MAIL).replace('\'', '"') + "}";
        return ChannelForm.read("ops", Json.decode(json.getBytes(UTF_8), ChannelJson.class), old);
    }
}
