package dev.coffer.server.source.qemu;

import dev.coffer.encoding.Json;
import dev.coffer.server.task.Run;
import dev.coffer.server.task.WorkFailure;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A QMP connection, for one thread. QEMU serves one at a time on each socket, so backups of one guest take turns. */
public final class Monitor implements AutoCloseable {
    private static final int MAX_MESSAGE_BYTES = 16 << 20;

    private final SocketChannel channel;
    private final InputStream in;
    private String version = "";
    private long lastId;

    private Monitor(SocketChannel channel) {
        this.channel = channel;
        this.in = new BufferedInputStream(Channels.newInputStream(channel));
    }

    /** Waits for its turn until the run is cancelled. */
    public static Monitor connect(String socket, Run run) {
        run.log("Connecting to the monitor. This waits while another client has its socket.");
        try {
            Monitor monitor = new Monitor(SocketChannel.open(StandardProtocolFamily.UNIX));
            try (var unused = run.onCancel(monitor::close)) {
                monitor.greet(socket);
                return monitor;
            } catch (IOException | RuntimeException e) {
                monitor.close();
                throw e;
            }
        } catch (IOException e) {
            throw new WorkFailure("No QMP monitor answers at the socket. Is the guest running? " + e.getMessage(), e);
        }
    }

    public String version() {
        return version;
    }

    List<JsonNode> query(String command) {
        return call(command, Map.of()).valueStream().toList();
    }

    JsonNode call(String command, Map<String, ?> arguments) {
        long id = ++lastId;
        try (Deadline deadline = new Deadline(channel)) {
            Channels.newOutputStream(channel)
                    .write(Json.encode(Map.of("execute", command, "arguments", arguments, "id", id)));
            JsonNode reply = read();
            while (reply.path("id").asLong(0) != id) {
                reply = read();
            }
            if (reply.has("error")) {
                throw new WorkFailure("QEMU refused " + command + ": "
                        + reply.at("/error/desc").asString(""));
            }
            return reply.path("return");
        } catch (IOException e) {
            throw new WorkFailure("QEMU did not answer " + command + ". It has ended, or hangs.", e);
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(channel);
    }

    private void greet(String socket) throws IOException {
        channel.connect(UnixDomainSocketAddress.of(socket));
        // An event or a reply that was meant for the last client may come first.
        JsonNode greeting = read();
        while (!greeting.has("QMP")) {
            greeting = read();
        }
        int major = greeting.at("/QMP/version/qemu/major").asInt(0);
        int minor = greeting.at("/QMP/version/qemu/minor").asInt(0);
        version = major + "." + minor;
        if (major < 7 || (major == 7 && minor < 1)) {
            throw new WorkFailure(
                    "This is QEMU " + version + ". Before 7.1, a backup that fails can fail the guest's writes.");
        }
        call("qmp_capabilities", Map.of());
        // Adding the filter to a disk on such a thread makes 7.2 abort, on a lock that 9.0 no longer has.
        if (major < 9 && !query("query-iothreads").isEmpty()) {
            throw new WorkFailure("The guest has an iothread, with which a backup could crash QEMU " + version
                    + ". Run it without one, or on QEMU 9.0 or newer.");
        }
    }

    private JsonNode read() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0 || line.size() == MAX_MESSAGE_BYTES) {
                throw new EOFException("Its message did not end.");
            }
            line.write(next);
        }
        try {
            return JsonMapper.shared().readTree(line.toByteArray());
        } catch (JacksonException e) {
            throw new IOException("What it sent is not QMP. Make the socket with -qmp, not -monitor.", e);
        }
    }
}
