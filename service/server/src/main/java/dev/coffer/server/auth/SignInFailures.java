package dev.coffer.server.auth;

import static java.util.Objects.requireNonNull;

import dev.coffer.server.http.Refusal;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Counts the credentials that were turned away. Every series exists from the start. */
@Component
final class SignInFailures {
    enum Method {
        TOKEN,
        CI,
        OIDC
    }

    private final Map<Method, Counter> counters = new EnumMap<>(Method.class);

    SignInFailures(MeterRegistry meters) {
        for (Method method : Method.values()) {
            counters.put(
                    method,
                    Counter.builder("coffer.sign.in.failures")
                            .description("Tokens, CI identity tokens and OIDC sign-ins that were turned away")
                            .tag("method", method.name().toLowerCase(Locale.ROOT))
                            .register(meters));
        }
    }

    void count(Method method) {
        requireNonNull(counters.get(method)).increment();
    }

    Caller counting(Method method, Supplier<Caller> identification) {
        try {
            return identification.get();
        } catch (Refusal e) {
            count(method);
            throw e;
        }
    }
}
