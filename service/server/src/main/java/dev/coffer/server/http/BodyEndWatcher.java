package dev.coffer.server.http;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.LastHttpContent;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import reactor.netty.http.server.HttpServerRequest;

/**
 * Notes that a request's last byte came off the wire. Reactor Netty also ends a body in good order when the server
 * closes the connection, so the end of the body proves nothing.
 */
final class BodyEndWatcher extends ChannelInboundHandlerAdapter {
    // A connection's next request gets here only after the reply to this one.
    private long bytes;
    private volatile long wholeBytes;

    /** Tells whether the body has ended, and with just so many bytes. It never does if the connection is gone already. */
    static LongPredicate of(ServerHttpRequest request) {
        HttpServerRequest netty = ServerHttpRequestDecorator.getNativeRequest(request);
        AtomicReference<@Nullable BodyEndWatcher> found = new AtomicReference<>();
        netty.withConnection(
                connection -> found.set(connection.channel().pipeline().get(BodyEndWatcher.class)));
        BodyEndWatcher watcher = found.get();
        return bytesRead -> watcher != null && watcher.wholeBytes == bytesRead;
    }

    boolean isUnderway() {
        return wholeBytes < 0;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest) {
            bytes = 0;
            wholeBytes = -1;
        }
        if (message instanceof HttpContent content) {
            bytes += content.content().readableBytes();
        }
        if (message instanceof LastHttpContent last && last.decoderResult().isSuccess()) {
            wholeBytes = bytes;
        }
        context.fireChannelRead(message);
    }
}
