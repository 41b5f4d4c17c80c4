package dev.coffer.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.compression.NetworkStream;
import dev.coffer.error.IncompleteInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.assertj.core.api.AbstractThrowableAssert;

/** The output of real tools, as {@code make-samples.sh} wrote it, and ways to inspect it. */
final class Samples {
    private Samples() {}

    static byte[] bytes(String name) {
        try (InputStream in = Samples.class.getResourceAsStream("/dumps/" + name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String text(String name) {
        return new String(bytes(name), UTF_8);
    }

    static Inspection inspect(byte[] body, Expect expect) {
        NetworkStream source = new NetworkStream(body, 5000);
        try {
            Inspection inspection = DumpInspector.inspect(source, expect);
            assertThat(source.wasReadToItsEnd()).isTrue();
            return inspection;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static DumpFormat formatOf(byte[] body) {
        return inspect(body, Expect.AUTO).format();
    }

    static DumpFormat formatOf(String body) {
        return formatOf(body.getBytes(UTF_8));
    }

    static AbstractThrowableAssert<?, ?> assertRefused(byte[] body, Expect expect) {
        return assertThatThrownBy(() -> inspect(body, expect), "%d bytes with %s", body.length, expect)
                .isInstanceOf(IncompleteInputException.class)
                .hasMessageContaining("expect=none");
    }

    static AbstractThrowableAssert<?, ?> assertRefused(byte[] body) {
        return assertRefused(body, Expect.AUTO);
    }

    static AbstractThrowableAssert<?, ?> assertRefused(String body) {
        return assertRefused(body.getBytes(UTF_8));
    }

    /** Cuts at every length from {@code from} up to, but not at, {@code to}. */
    static void assertCutsRefused(byte[] whole, int from, int to, Expect expect) {
        assertThat(from).isLessThan(to);
        for (int length = from; length < to; length++) {
            assertRefused(Arrays.copyOf(whole, length), expect);
        }
    }
}
