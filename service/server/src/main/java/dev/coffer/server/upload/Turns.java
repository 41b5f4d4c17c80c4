package dev.coffer.server.upload;

import dev.coffer.coordination.Coordinator;
import dev.coffer.encoding.RandomId;
import dev.coffer.repository.Repository;
import dev.coffer.server.http.RequestStream;
import dev.coffer.server.peers.Heard;
import dev.coffer.server.peers.Peers;
import dev.coffer.server.peers.Topic;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Lets one request at a time work on a staged upload. A newer request ends the body of the older: a client that has lost
 * its connection comes back long before the server would notice.
 */
@Component
final class Turns {
    private record Turn(@Nullable RequestStream body, CompletableFuture<Boolean> ended) {}

    private final Map<RandomId, Turn> latest = new ConcurrentHashMap<>();
    private final Coordinator coordinator;
    private final Peers peers;

    Turns(Repository repository, Peers peers) {
        this.coordinator = repository.coordinator();
        this.peers = peers;
    }

    <T> T take(RandomId upload, @Nullable RequestStream body, Supplier<T> work) {
        Turn mine = new Turn(body, new CompletableFuture<>());
        Turn before = latest.put(upload, mine);
        try {
            if (before != null) {
                endBodyOf(before);
                before.ended().join();
            }
            AtomicBoolean asked = new AtomicBoolean();
            Runnable askForIt = () -> {
                if (!asked.getAndSet(true)) {
                    peers.tell(Topic.YIELD_UPLOAD, upload);
                }
            };
            return coordinator.exclusively("upload " + upload, askForIt, work);
        } finally {
            latest.remove(upload, mine);
            mine.ended().complete(true);
        }
    }

    boolean isTaken(RandomId upload) {
        return latest.containsKey(upload);
    }

    @EventListener
    void yieldIfAsked(Heard heard) {
        if (heard.topic() == Topic.YIELD_UPLOAD) {
            Optional.ofNullable(latest.get(heard.id())).ifPresent(Turns::endBodyOf);
        }
    }

    private static void endBodyOf(Turn older) {
        Optional.ofNullable(older.body()).ifPresent(body -> body.abort("A newer request has taken this upload over."));
    }
}
