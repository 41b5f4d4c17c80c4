package dev.coffer.server.http;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.springframework.core.MethodParameter;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.reactive.BindingContext;
import org.springframework.web.reactive.result.method.SyncHandlerMethodArgumentResolver;
import org.springframework.web.server.ServerWebExchange;
import reactor.netty.http.server.HttpServerRequest;

final class QueryResolver implements SyncHandlerMethodArgumentResolver {
    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.hasParameterAnnotation(Accepts.class);
    }

    @Override
    public Query resolveArgumentValue(MethodParameter parameter, BindingContext context, ServerWebExchange exchange) {
        // Spring has decoded its own copy as UTF-8, which loses bytes.
        HttpServerRequest request = ServerHttpRequestDecorator.getNativeRequest(exchange.getRequest());
        return Query.parse(
                request.uri(),
                List.of(requireNonNull(parameter.getParameterAnnotation(Accepts.class))
                        .value()));
    }
}
