package dev.coffer.server.setup;

import dev.coffer.coordination.Sharing;
import dev.coffer.remote.etcd.EtcdBoard;
import org.jspecify.annotations.Nullable;

/** How this server shares its repository, and its connection to etcd if it has one. */
final class ClusterLink implements AutoCloseable {
    final Sharing sharing;
    private final @Nullable EtcdBoard board;

    /** A server that only reads takes no part. */
    ClusterLink(Settings settings, ListenAddress listen) {
        ClusterSettings cluster = settings.cluster();
        board = settings.isNode() ? new EtcdBoard(cluster.access()) : null;
        sharing = board == null
                ? new Sharing.Alone(cluster.takeOver())
                : cluster.node(board, listen, settings.tls().isOn());
    }

    @Override
    public void close() {
        if (board != null) {
            board.close();
        }
    }
}
