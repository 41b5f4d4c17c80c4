package dev.coffer.client.api;

import java.net.ConnectException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A request got no whole reply. It may have taken effect. */
public final class Unreachable extends RuntimeException {
    Unreachable(String server, Throwable cause) {
        super("Could not reach " + server + ": " + reason(cause), cause);
    }

    private static String reason(Throwable cause) {
        if (ExceptionUtils.indexOfType(cause, CertificateException.class) >= 0) {
            return "its certificate is not trusted ("
                    + ExceptionUtils.getRootCause(cause).getMessage() + "). For a private CA, give --ca-file.";
        }
        if (ExceptionUtils.indexOfType(cause, UnresolvedAddressException.class) >= 0) {
            return "its name is not known.";
        }
        return switch (cause) {
            case ConnectException e -> "no connection could be made.";
            case TimeoutException e -> "it did not answer in time.";
            default -> StringUtils.stripEnd(String.valueOf(cause.getMessage()), ".") + ".";
        };
    }
}
