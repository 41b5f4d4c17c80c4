package dev.coffer.server.http;

import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.task.VirtualThreadTaskExecutor;
import org.springframework.web.filter.reactive.UrlHandlerFilter;
import org.springframework.web.reactive.config.BlockingExecutionConfigurer;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import org.springframework.web.reactive.result.method.annotation.ArgumentResolverConfigurer;
import org.springframework.web.server.WebFilter;
import reactor.core.scheduler.Schedulers;
import reactor.netty.NettyPipeline;

@Configuration(proxyBeanMethods = false)
class HttpConfiguration implements WebFluxConfigurer {
    private static final int BODY_PIECE_BYTES = 64 << 10;

    /** Not an ExecutorService, whose threads Reactor would interrupt when a client leaves. */
    @Override
    public void configureBlockingExecution(BlockingExecutionConfigurer blocking) {
        blocking.setExecutor(new VirtualThreadTaskExecutor("request-")).setControllerMethodPredicate(method -> true);
    }

    @Override
    public void configureArgumentResolvers(ArgumentResolverConfigurer resolvers) {
        resolvers.addCustomResolver(new QueryResolver());
    }

    @Bean
    NettyServerCustomizer watchTheWire() {
        return server -> server.doOnChannelInit((observer, channel, address) -> {
            BodyEndWatcher body = new BodyEndWatcher();
            channel.pipeline()
                    .addFirst(new LingeringClose(body))
                    .addAfter(NettyPipeline.HttpCodec, null, new AddressEscaper())
                    .addAfter(NettyPipeline.HttpCodec, null, new FramingGuard())
                    .addBefore(NettyPipeline.ReactiveBridge, null, body);
        });
    }

    /**
     * Each piece of a body passes through Reactor to another thread, and Netty cuts them at 8 KiB. This comes after
     * Spring's own settings for the decoder, which would undo it.
     */
    @Bean
    @SuppressWarnings("deprecation") // It has no successor, and is in force for as long as Netty 4 is.
    WebServerFactoryCustomizer<NettyReactiveWebServerFactory> takeBodiesInLargePieces() {
        return factory -> factory.addServerCustomizers(server -> server.httpRequestDecoder(decoder ->
                decoder.maxInitialLineLength(server.configuration().decoder().maxInitialLineLength())
                        .maxHeaderSize(server.configuration().decoder().maxHeaderSize())
                        .maxChunkSize(BODY_PIECE_BYTES)));
    }

    /** Reactor Netty trips over a reply that ends on another thread just as its client leaves. */
    @Bean
    NettyServerCustomizer endOnTheEventLoop() {
        return server -> server.mapHandle((reply, connection) ->
                reply.publishOn(Schedulers.fromExecutor(connection.channel().eventLoop())));
    }

    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    WebFilter ignoreTrailingSlash() {
        return UrlHandlerFilter.trailingSlashHandler("/api/**").mutateRequest().build();
    }
}
