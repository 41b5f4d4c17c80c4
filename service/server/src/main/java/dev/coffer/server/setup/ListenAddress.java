package dev.coffer.server.setup;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.SetupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The host and port to listen on. */
record ListenAddress(String host, int port) {
    private static final Pattern FORM = Pattern.compile("(\\[[^]]+]|[^:/\\s]+):(\\d{1,5})");
    private static final int MAX_PORT = 65_535;

    static ListenAddress parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > MAX_PORT) {
            throw new SetupException(
                    "COFFER_LISTEN is %s, which is not host:port. Try 127.0.0.1:8200, or 0.0.0.0:8200 for all addresses."
                            .formatted(Spelling.quote(text)));
        }
        return new ListenAddress(parts.group(1), Integer.parseInt(parts.group(2)));
    }

    InetAddress address() {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new SetupException("COFFER_LISTEN names the host " + host + ", which is unknown.", e);
        }
    }

    String asOthersReachIt() {
        try {
            return (address().isAnyLocalAddress() ? InetAddress.getLocalHost().getHostAddress() : host) + ":" + port;
        } catch (UnknownHostException e) {
            throw new SetupException("This machine does not know its own address. Set COFFER_CLUSTER_URL.", e);
        }
    }

    /** Asked before the repository is opened, since opening takes over from the server that has the port. */
    void checkFree() {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(address(), port));
        } catch (IOException e) {
            throw new SetupException(
                    "Cannot listen on %s:%d: %s. Stop what uses the port, or set COFFER_LISTEN to another host:port."
                            .formatted(host, port, e.getMessage()),
                    e);
        }
    }
}
