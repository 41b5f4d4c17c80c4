package dev.coffer.server.source.qemu;

import java.io.Closeable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;

/** Closes a channel unless it is itself closed in time. A Unix socket in Java has no timeout of its own. */
final class Deadline implements AutoCloseable {
    static final int SECONDS = 30;

    private final CompletableFuture<Boolean> met = new CompletableFuture<>();

    Deadline(Closeable channel) {
        var unused = met.completeOnTimeout(false, SECONDS, TimeUnit.SECONDS).thenAccept(inTime -> {
            if (!inTime) {
                IOUtils.closeQuietly(channel);
            }
        });
    }

    @Override
    public void close() {
        met.complete(true);
    }
}
