package dev.coffer.server.http;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpRequest;
import java.util.regex.Pattern;

/** Percent-encodes what people type into curl as it is, such as {@code 100%} or {@code é}. Spring would give a bare 400. */
final class AddressEscaper extends ChannelInboundHandlerAdapter {
    private static final Pattern UNESCAPED = Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w%.~:/?@!$&'()*+,;=-]");

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest request && request.uri().startsWith("/")) {
            request.setUri(UNESCAPED
                    .matcher(request.uri())
                    .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0))));
        }
        context.fireChannelRead(message);
    }
}
