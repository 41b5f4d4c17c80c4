package dev.coffer.server.audit;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.server.http.ClientAddresses;
import java.net.InetAddress;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Mono;

@Configuration(proxyBeanMethods = false)
class AuditConfiguration {
    /** Outside Spring Security's filters, some of which answer by themselves. */
    private static final int BEFORE_SECURITY = -200;

    /** Notes a request just before its reply begins, so a download is in the log however it ends. */
    @Bean
    @Order(BEFORE_SECURITY)
    WebFilter audit(Auditor auditor, ClientAddresses addresses) {
        return (exchange, chain) -> {
            InetAddress address = addresses.of(exchange.getRequest());
            AtomicBoolean noted = new AtomicBoolean();
            IntFunction<Mono<Void>> noteOnce = status -> noted.getAndSet(true)
                    ? Mono.empty()
                    : Mono.fromFuture(auditor.note(exchange, address, status), true)
                            .then();
            ServerHttpResponse response = exchange.getResponse();
            response.beforeCommit(() -> Mono.defer(() -> noteOnce.apply(
                    requireNonNullElse(response.getStatusCode(), HttpStatus.OK).value())));
            // The route goes on without its client, and hanging up must not hide that.
            return chain.filter(exchange)
                    .doOnCancel(() -> noteOnce.apply(Auditor.CLIENT_LEFT).subscribe());
        };
    }
}
