package dev.coffer.server.auth;

import static java.util.Objects.requireNonNull;

import dev.coffer.server.http.ClientAddresses;
import dev.coffer.server.setup.Settings;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.web.server.WebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.task.VirtualThreadTaskExecutor;
import org.springframework.security.authentication.ReactiveAuthenticationManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.web.server.SecurityWebFiltersOrder;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.security.web.server.authentication.AuthenticationWebFilter;
import org.springframework.security.web.server.firewall.ServerWebExchangeFirewall;
import org.springframework.security.web.server.firewall.StrictServerWebExchangeFirewall;
import org.springframework.security.web.server.util.matcher.NegatedServerWebExchangeMatcher;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatcher;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatchers;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Everything but the open paths needs a caller. What the caller may do with a job is for each route to check. */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
    private static final String CONTENT_POLICY =
            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
                    + "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    @Bean
    SecurityWebFilterChain security(
            ServerHttpSecurity http,
            Authenticator authenticator,
            ReactiveAuthenticationManager manager,
            Issuers issuers,
            ObjectProvider<OidcSignIn> oidc) {
        ServerWebExchangeMatcher open = ServerWebExchangeMatchers.matchers(
                ServerWebExchangeMatchers.pathMatchers("/actuator/health/**", "/api/v1/sign-in-methods"),
                new NegatedServerWebExchangeMatcher(
                        ServerWebExchangeMatchers.pathMatchers("/api/**", "/actuator/**", "/dav/**")));
        Scheduler blocking = Schedulers.fromExecutor(new VirtualThreadTaskExecutor("authenticate-"));
        AuthenticationWebFilter authentication = new AuthenticationWebFilter(manager);
        authentication.setRequiresAuthenticationMatcher(new NegatedServerWebExchangeMatcher(open));
        authentication.setServerAuthenticationConverter(
                exchange -> Mono.<Authentication>fromCallable(() -> UsernamePasswordAuthenticationToken.authenticated(
                                authenticator.identify(exchange), null, List.of()))
                        .subscribeOn(blocking));
        if (!issuers.providers().isEmpty()) {
            http.addFilterAt(
                    new OidcConfiguration(issuers, oidc.getObject()).filter(),
                    SecurityWebFiltersOrder.OAUTH2_AUTHORIZATION_CODE);
        }
        return http.addFilterAt(authentication, SecurityWebFiltersOrder.AUTHENTICATION)
                .authorizeExchange(paths -> paths.matchers(open)
                        .permitAll()
                        .pathMatchers("/actuator/**")
                        .access((known, context) -> known.map(SecurityConfiguration::mayMonitor))
                        .anyExchange()
                        .authenticated())
                // Spring's own check would read a form body. The Authenticator guards the cookie instead.
                .csrf(ServerHttpSecurity.CsrfSpec::disable)
                .logout(ServerHttpSecurity.LogoutSpec::disable)
                .requestCache(ServerHttpSecurity.RequestCacheSpec::disable)
                .headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY))
                        // It would bind every other service on the host to TLS as well.
                        .hsts(ServerHttpSecurity.HeaderSpec.HstsSpec::disable))
                .build();
    }

    @Bean
    ClientAddresses clientAddresses(Settings settings) {
        return new ClientAddresses(settings.access().trustedProxies());
    }

    /** Customizers are made first. So a bad rule stops the start before this server takes the repository from another. */
    @Bean
    WebServerFactoryCustomizer<WebServerFactory> checkAccessSettingsFirst(Issuers issuers, ClientAddresses addresses) {
        return server -> {};
    }

    /** The Authenticator has done all the checking. Without this bean, Spring Boot would make up a user. */
    @Bean
    ReactiveAuthenticationManager authenticationManager() {
        return Mono::just;
    }

    /** curl puts a file's name in the path, and names have all of these. No route tells them apart. */
    @Bean
    ServerWebExchangeFirewall firewall() {
        StrictServerWebExchangeFirewall firewall = new StrictServerWebExchangeFirewall();
        firewall.setAllowSemicolon(true);
        firewall.setAllowUrlEncodedPercent(true);
        firewall.setAllowBackSlash(true);
        firewall.setAllowUrlEncodedLineFeed(true);
        firewall.setAllowUrlEncodedCarriageReturn(true);
        firewall.setAllowUrlEncodedLineSeparator(true);
        firewall.setAllowUrlEncodedParagraphSeparator(true);
        // WebDAV has methods of its own. Each route names those that it takes.
        firewall.setUnsafeAllowAnyHttpMethod(true);
        return firewall;
    }

    private static AuthorizationDecision mayMonitor(Authentication authentication) {
        ((Caller) requireNonNull(authentication.getPrincipal())).requireEverywhere(Scope.MONITOR);
        return new AuthorizationDecision(true);
    }
}
