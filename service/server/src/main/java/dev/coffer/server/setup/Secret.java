package dev.coffer.server.setup;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A secret that the operator gives, or that the server makes and keeps under {@code secrets/}.
 *
 * @param file where it was read from; null if it came from the environment
 */
public record Secret(String value, @Nullable Path file) {
    @Override
    public String toString() {
        return "a secret";
    }
}
