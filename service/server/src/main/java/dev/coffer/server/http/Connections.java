package dev.coffer.server.http;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

final class Connections {
    private Connections() {}

    /** Closes the socket itself: Spring takes some failures for a client that left, and ends the reply in good order. */
    static Mono<Void> cut(ServerHttpResponse response) {
        HttpServerResponse netty = ServerHttpResponseDecorator.getNativeResponse(response);
        // Stays empty if the client has gone already.
        List<ChannelFuture> closing = new ArrayList<>();
        netty.withConnection(connection ->
                Optional.of(connection.channel()).filter(Channel::isOpen).ifPresent(open -> closing.add(open.close())));
        return Flux.fromIterable(closing)
                .flatMap(closed -> Mono.<Void>create(sink -> closed.addListener(done -> sink.success())))
                .then();
    }
}
