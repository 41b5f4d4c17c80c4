package dev.coffer.server.source.qemu;

import dev.coffer.encoding.RandomId;
import dev.coffer.files.FileException;
import dev.coffer.files.Folder;
import dev.coffer.files.Node;
import dev.coffer.files.Status;
import dev.coffer.server.task.WorkFailure;
import dev.coffer.tree.EntryName;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.apache.commons.io.IOUtils;

/**
 * The socket at which QEMU connects to us, for the moment that this takes. QEMU often runs as another user, so the
 * socket is open to all who can enter its folder, and the export's random name keeps the others out.
 */
public final class NbdListener implements AutoCloseable {
    private static final int FOR_ALL = 0666;

    private final Folder folder;
    private final Path path;
    private final EntryName name;
    private final RandomGenerator random;
    private final ServerSocketChannel channel;

    /** Takes the path's folder over, and closes it. */
    public NbdListener(Folder folder, Path path, RandomGenerator random) {
        this.folder = folder;
        this.path = path;
        this.name = EntryName.of(String.valueOf(path.getFileName()));
        this.random = random;
        ServerSocketChannel opened = null;
        try {
            removeSocket();
            opened = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
            opened.bind(UnixDomainSocketAddress.of(path));
            try (Node socket = folder.openNode(name)) {
                if (socket.status().type() == Status.Type.SOCKET) {
                    socket.setMode(FOR_ALL);
                }
            }
        } catch (IOException e) {
            IOUtils.closeQuietly(opened);
            folder.close();
            throw new WorkFailure(
                    "The server cannot make the socket %s, at which QEMU delivers the disk. %s"
                            .formatted(path, e.getMessage()),
                    e);
        }
        this.channel = opened;
    }

    /** Gives QEMU a block node whose requests go to the volume. */
    NbdConnection addNode(Monitor monitor, String node, long bytes, Volume volume) {
        String export = RandomId.draw(random).toString();
        NbdConnection connection = new NbdConnection(channel, export, bytes, volume);
        try {
            monitor.call(
                    "blockdev-add",
                    Map.of(
                            "driver",
                            "nbd",
                            "node-name",
                            node,
                            "export",
                            export,
                            "server",
                            Map.of("type", "unix", "path", path.toString())));
            return connection;
        } catch (RuntimeException e) {
            close();
            connection.close();
            throw e;
        }
    }

    @Override
    public void close() {
        if (channel.isOpen()) {
            IOUtils.closeQuietly(channel);
            try (folder) {
                removeSocket();
            } catch (FileException e) {
                // Nothing listens there, and the next backup removes it or says why it cannot.
            }
        }
    }

    private void removeSocket() throws FileException {
        if (folder.find(name)
                .filter(status -> status.type() == Status.Type.SOCKET)
                .isPresent()) {
            folder.remove(name);
        }
    }
}
