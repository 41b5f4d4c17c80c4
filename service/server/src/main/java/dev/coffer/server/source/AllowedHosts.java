package dev.coffer.server.source;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.SetupException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The hosts and sockets that the operator lets sources connect to. Names are compared as written, never resolved. */
final class AllowedHosts {
    private static final String SETTING = "COFFER_SOURCES_ALLOWED_HOSTS";
    private static final Pattern HOST_AND_PORT =
            Pattern.compile("(?:(?<name>[\\w.*-]+)|\\[(?<address>[0-9A-Fa-f:.]+)])(?::(?<port>\\d{1,5}))?");

    private final List<Predicate<Address>> rules;

    AllowedHosts(List<String> entries) {
        rules = entries.stream()
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .map(AllowedHosts::rule)
                .toList();
    }

    Address check(@Nullable String host, @Nullable Integer port, int usualPort) {
        Address address = new Address(Field.line("source.host", host), requireNonNullElse(port, usualPort));
        if (rules.stream().noneMatch(rule -> rule.test(address))) {
            throw Field.refusal(
                    "source.host",
                    "names %s, which is not in %s. The server's operator can add it there."
                            .formatted(Spelling.quote(address.toString()), SETTING));
        }
        return address;
    }

    private static Predicate<Address> rule(String entry) {
        if (entry.startsWith("/")) {
            Pattern path = Pattern.compile(regex(entry.replaceFirst("/+\\z", ""), "[^/]*") + "/?");
            return address -> path.matcher(address.host()).matches();
        }
        Matcher parts = HOST_AND_PORT.matcher(entry);
        if (!parts.matches()) {
            throw new SetupException("%s has %s. An entry is a host, host:port, [IPv6 address]:port or a socket's path."
                    .formatted(SETTING, Spelling.quote(entry)));
        }
        Pattern host = hostPattern(requireNonNullElse(parts.group("name"), parts.group("address")));
        String port = parts.group("port");
        return address -> !address.isSocket()
                && host.matcher(address.host()).matches()
                && (port == null || Integer.parseInt(port) == address.port());
    }

    /** A star stays within one label or number, or {@code 10.0.0.*} would allow {@code 10.0.0.1.example.com}. */
    private static Pattern hostPattern(String name) {
        String star = name.equals("*") ? ".+" : name.matches("[\\d.*]+") ? "\\d*" : "[\\w-]*";
        return Pattern.compile(regex(name, star), Pattern.CASE_INSENSITIVE);
    }

    private static String regex(String glob, String star) {
        return Arrays.stream(glob.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(star));
    }
}
