package dev.coffer.server.setup;

import dev.coffer.encoding.YamlFile;
import dev.coffer.error.CofferException;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.web.server.PortInUseException;
import org.yaml.snakeyaml.error.YAMLException;

/** Finds the one sentence in a failed start that the operator needs. */
public final class StartFailure {
    private StartFailure() {}

    public static String describe(Throwable failure) {
        return ExceptionUtils.stream(failure)
                .flatMap(cause -> explain(cause).stream())
                .findFirst()
                .orElseGet(() -> "the server could not start.\n" + ExceptionUtils.getStackTrace(failure));
    }

    private static Optional<String> explain(Throwable cause) {
        return Optional.ofNullable(
                switch (cause) {
                    case CofferException known -> known.getMessage();
                    case PortInUseException taken ->
                        "Port " + taken.getPort() + " is already in use. Set COFFER_LISTEN to another host:port.";
                    case YAMLException yaml -> YamlFile.explain("coffer.yaml", yaml);
                    case BindException unbound
                    when unbound.getCause() instanceof UnboundConfigurationPropertiesException unknown ->
                        "There is no setting "
                                + unknown.getUnboundProperties().stream()
                                        .map(property -> property.getName().toString())
                                        .collect(Collectors.joining(", "))
                                + ". See docs/configuration.md.";
                    case BindException invalid ->
                        "The setting %s (%s) is not valid: %s"
                                .formatted(
                                        invalid.getName(),
                                        invalid.getName()
                                                .toString()
                                                .replaceAll("[.-]", "_")
                                                .toUpperCase(Locale.ROOT),
                                        ExceptionUtils.getRootCause(invalid).getMessage());
                    default -> null;
                });
    }
}
