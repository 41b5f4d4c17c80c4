package dev.coffer.server.upload;

import dev.coffer.encoding.RandomId;
import dev.coffer.server.http.RequestStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one request at a time work on a staged upload. A newer request ends the body of the older: a client that has lost
 * its connection comes back long before the server would notice.
 */
final class Turns {
    private record Turn(@Nullable RequestStream body, CompletableFuture<Boolean> ended) {}

    private final Map<RandomId, Turn> latest = new ConcurrentHashMap<>();

    <T> T take(RandomId upload, @Nullable RequestStream body, Supplier<T> work) {
        Turn mine = new Turn(body, new CompletableFuture<>());
        Turn before = latest.put(upload, mine);
        try {
            if (before != null) {
                Optional.ofNullable(before.body())
                        .ifPresent(older -> older.abort("A newer request has taken this upload over."));
                before.ended().join();
            }
            return work.get();
        } finally {
            latest.remove(upload, mine);
            mine.ended().complete(true);
        }
    }

    boolean isTaken(RandomId upload) {
        return latest.containsKey(upload);
    }
}
