package dev.coffer.server.notification;

import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.security.cert.CertificateException;
import java.util.function.Predicate;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * How one delivery ended. A mail that reached only some of its recipients is delivered, and has a fault too.
 *
 * @param fault in Coffer's own words: never a secret, nor anything that the other side sent
 */
record Outcome(boolean delivered, @Nullable String fault) {
    static final Outcome DELIVERED = new Outcome(true, null);

    static Outcome failed(String fault) {
        return new Outcome(false, fault);
    }

    /** Goes by the kinds of exception, since their messages may quote the address or the reply. */
    static Outcome failed(String host, Throwable failure) {
        Predicate<Class<? extends Throwable>> is = kind -> ExceptionUtils.indexOfType(failure, kind) >= 0;
        String fault;
        if (is.test(UnknownHostException.class)) {
            fault = "The name %s could not be resolved.";
        } else if (is.test(SocketTimeoutException.class) || is.test(HttpTimeoutException.class)) {
            fault = "%s did not answer in time.";
        } else if (is.test(CertificateException.class)) {
            fault = "The certificate of %s is not trusted, has expired, or is for another name.";
        } else if (is.test(SSLException.class)) {
            fault = "TLS could not be set up with %s. Check the port.";
        } else if (is.test(ConnectException.class)) {
            fault = "%s took no connection. Check the port.";
        } else {
            fault = "The exchange with %s broke off, or was not in the expected protocol.";
        }
        return failed(fault.formatted(host));
    }
}
