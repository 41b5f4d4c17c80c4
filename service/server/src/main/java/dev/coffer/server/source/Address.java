package dev.coffer.server.source;

import dev.coffer.encoding.Spelling;
import java.util.regex.Pattern;

/**
 * Where a source listens, spelt so that no program can take it for a list, an option or a URI.
 *
 * @param host a name, an address or the path of a socket
 */
record Address(String host, int port) {
    private static final Pattern NAME_OR_ADDRESS = Pattern.compile("\\w[\\w.-]{0,252}|(?=.*:.*:)[0-9A-Fa-f:.]{2,45}");
    private static final int MAX_PORT = 65_535;

    Address {
        boolean valid = host.startsWith("/")
                ? !host.contains(",") && !(host + "/").contains("/../")
                : NAME_OR_ADDRESS.matcher(host).matches();
        if (!valid) {
            throw Field.refusal(
                    "source.host",
                    "is %s, and must be one name, address or absolute path, with no port, brackets, comma or `..`."
                            .formatted(Spelling.quote(host)));
        }
        if (port < 1 || port > MAX_PORT) {
            throw Field.refusal("source.port", "may be 1 to " + MAX_PORT + ".");
        }
    }

    boolean isSocket() {
        return host.startsWith("/");
    }

    @Override
    public String toString() {
        return isSocket() ? host : (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
