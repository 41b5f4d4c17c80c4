package dev.coffer.server.pages;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.config.ResourceHandlerRegistry;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.reactive.resource.LiteWebJarsResourceResolver;

@Configuration(proxyBeanMethods = false)
class PagesConfiguration implements WebFluxConfigurer {
    /** The console's router shows these, so each must load the console. */
    private static final List<String> CONSOLE_PATHS = List.of(
            "/",
            "/start",
            "/new-job",
            "/jobs/**",
            "/search",
            "/tasks/**",
            "/storage",
            "/erase",
            "/tokens",
            "/keys",
            "/channels",
            "/audit");

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry resources) {
        // Their names hold a hash of their content.
        resources
                .addResourceHandler("/assets/**")
                .addResourceLocations("classpath:/console/assets/")
                .setCacheControl(CacheControl.maxAge(Duration.ofDays(365)).immutable());
        resources
                .addResourceHandler("/docs/webjars/**")
                .addResourceLocations("classpath:/META-INF/resources/webjars/")
                .resourceChain(true)
                .addResolver(new LiteWebJarsResourceResolver());
        resources.addResourceHandler("/docs/**").addResourceLocations("classpath:/explorer/");
    }

    @Bean
    RouterFunction<ServerResponse> pages(ConsolePage consolePage) {
        HandlerFunction<ServerResponse> console = request -> {
            ConsolePage.Reply reply = consolePage.withFreshNonce();
            return ServerResponse.ok()
                    .contentType(MediaType.TEXT_HTML)
                    .header("Content-Security-Policy", reply.policy())
                    .bodyValue(reply.html());
        };
        Map<String, HandlerFunction<ServerResponse>> pages = new HashMap<>();
        pages.put("/openapi.yaml", resource("openapi/coffer.yaml", MediaType.APPLICATION_YAML));
        List.of("/docs", "/docs/")
                .forEach(path -> pages.put(path, resource("explorer/index.html", MediaType.TEXT_HTML)));
        CONSOLE_PATHS.forEach(path -> pages.put(path, console));
        RouterFunctions.Builder routes = RouterFunctions.route();
        pages.forEach((path, page) -> routes.GET(path, page).HEAD(path, page));
        return routes.build();
    }

    private static HandlerFunction<ServerResponse> resource(String name, MediaType type) {
        return request -> ServerResponse.ok().contentType(type).bodyValue(new ClassPathResource(name));
    }
}
