package dev.coffer.server.setup;

import dev.coffer.error.SetupException;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What the operator lets jobs read and run.
 *
 * @param caFile the certificates that a database's own must lead to, with {@code tls: verify}
 */
public record SourceSettings(
        @DefaultValue List<String> allowedPaths,
        @DefaultValue List<String> allowedHosts,
        @DefaultValue Map<String, Command> commands,
        @DefaultValue("/etc/ssl/certs/ca-certificates.crt") String caFile) {

    /**
     * A program with its arguments, under the key that says where it may run.
     *
     * @param run on the server
     * @param ssh on the host of an SSH source
     */
    public record Command(
            @DefaultValue List<String> run,
            @DefaultValue List<String> ssh,
            @DefaultValue Map<String, String> environment) {
        /** A shorter value is hardly a secret, and blotting it out would garble every message. */
        private static final int MIN_SECRET_CHARS = 6;

        public List<String> secrets() {
            return environment.values().stream()
                    .filter(value -> value.length() >= MIN_SECRET_CHARS)
                    .toList();
        }

        @Override
        public String toString() {
            return "a command";
        }

        private void check(String name) {
            String key = "coffer.sources.commands." + name;
            if (run.isEmpty() == ssh.isEmpty()) {
                throw new SetupException(
                        key + " must have either run or ssh: a list of the program and its arguments.");
            }
            environment.forEach((variable, value) -> {
                if (!variable.matches("[A-Za-z_]\\w*") || (!ssh.isEmpty() && value.contains("\n"))) {
                    throw new SetupException(key + ".environment." + variable
                            + " must be named with letters, digits and _, and with ssh its value must be one line.");
                }
            });
        }
    }

    public SourceSettings {
        commands.forEach((name, command) -> command.check(name));
    }
}
