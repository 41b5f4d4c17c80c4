package dev.coffer.server.http;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DuplexChannel;
import io.netty.util.ReferenceCountUtil;
import java.util.concurrent.TimeUnit;

/**
 * Lets a client that is still sending read why it was refused. Closing a socket with unread bytes resets it, and curl
 * then shows "Send failure" in place of the reply. So this closes the sending half first, and reads on for a while.
 */
final class LingeringClose extends ChannelDuplexHandler {
    private static final int MAX_SECONDS = 5;

    private final BodyEndWatcher body;
    private boolean lingering;

    LingeringClose(BodyEndWatcher body) {
        this.body = body;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // However these end, the channel's own close future tells.
    public void close(ChannelHandlerContext context, ChannelPromise closed) {
        if (!body.isUnderway() || !context.channel().isActive()) {
            context.close(closed);
            return;
        }
        context.channel().closeFuture().addListener(done -> closed.trySuccess());
        if (!lingering) {
            lingering = true;
            ((DuplexChannel) context.channel()).shutdownOutput();
            context.executor().schedule(() -> context.close(), MAX_SECONDS, TimeUnit.SECONDS);
            context.read();
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (lingering) {
            ReferenceCountUtil.release(message);
            context.read();
        } else {
            context.fireChannelRead(message);
        }
    }
}
