package dev.coffer.server.upload;

import dev.coffer.coordination.Coordinator;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.ConflictException;
import dev.coffer.error.InvalidInputException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** Keeps two uploads with one key from running at once, when neither would see the other's snapshot. */
final class IdempotencyKeys {
    private static final Pattern FORM = Pattern.compile("[ -~]{1,255}");

    private record Use(RandomId job, String key) {}

    private final Set<Use> running = ConcurrentHashMap.newKeySet();
    private final Coordinator coordinator;

    IdempotencyKeys(Coordinator coordinator) {
        this.coordinator = coordinator;
    }

    static @Nullable String of(HttpHeaders headers) {
        String key = headers.getFirst("Idempotency-Key");
        if (key != null && !FORM.matcher(key).matches()) {
            throw new InvalidInputException("Idempotency-Key must have 1 to 255 ASCII characters.");
        }
        return key;
    }

    <T> T whileHolding(RandomId job, String key, Supplier<T> upload) {
        Use use = new Use(job, key);
        if (!running.add(use)) {
            refuse();
        }
        try {
            return coordinator.exclusively("upload to " + job + " with " + key, IdempotencyKeys::refuse, upload);
        } finally {
            running.remove(use);
        }
    }

    private static void refuse() {
        throw new ConflictException(
                "An upload with this Idempotency-Key is still running. Try again when it has ended.");
    }
}
