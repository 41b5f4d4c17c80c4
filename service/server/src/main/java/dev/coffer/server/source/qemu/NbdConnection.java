package dev.coffer.server.source.qemu;

import dev.coffer.concurrent.Background;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.IOUtils;

/** Accepts one client and serves it a volume, on a thread of its own. */
final class NbdConnection implements AutoCloseable {
    private final CompletableFuture<SocketChannel> accepted = new CompletableFuture<>();
    private final CompletableFuture<Void> served;

    NbdConnection(ServerSocketChannel listener, String export, long bytes, Volume volume) {
        // A platform thread, since the guest's writes wait for it.
        served = CompletableFuture.runAsync(
                () -> serve(listener, export, bytes, volume),
                work -> Thread.ofPlatform().name("nbd").daemon().start(work));
    }

    /** Closes it, and throws what the volume has thrown. */
    void finish() {
        close();
        Background.await(served);
    }

    /** Waits until the volume is out of use. If no client has come, the listener must be closed first. */
    @Override
    public void close() {
        var unused = accepted.thenAccept(IOUtils::closeQuietly);
        Background.awaitEnd(served);
    }

    private void serve(ServerSocketChannel listener, String export, long bytes, Volume volume) {
        try (SocketChannel channel = listener.accept()) {
            accepted.complete(channel);
            NbdProtocol protocol = new NbdProtocol(channel);
            try (Deadline deadline = new Deadline(channel)) {
                protocol.negotiate(export, bytes);
            }
            protocol.serve(volume);
        } catch (IOException e) {
            // QEMU reports a broken connection through its monitor. It must not wait for a greeting that never comes.
            IOUtils.closeQuietly(listener);
        }
    }
}
