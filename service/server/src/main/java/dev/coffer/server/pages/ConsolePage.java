package dev.coffer.server.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.encoding.RandomId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.random.RandomGenerator;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;

/** The console's one page. Its components make style elements, which a nonce tells from injected ones. */
@Component
final class ConsolePage {
    private static final String PLACEHOLDER = "COFFER_NONCE";

    record Reply(String html, String policy) {}

    private final RandomGenerator random;

    ConsolePage(RandomGenerator random) {
        this.random = random;
    }

    Reply withFreshNonce() {
        String nonce = RandomId.draw(random).toString();
        String policy = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-" + nonce + "'; "
                + "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
        return new Reply(template().replace(PLACEHOLDER, nonce), policy);
    }

    private static String template() {
        try {
            return new ClassPathResource("console/index.html").getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
