package dev.coffer.server.auth;

import static java.util.Objects.requireNonNull;

import dev.coffer.concurrent.Background;
import java.net.http.HttpClient;
import org.springframework.http.client.reactive.JdkClientHttpConnector;
import org.springframework.security.authentication.ReactiveAuthenticationManager;
import org.springframework.security.oauth2.client.authentication.OAuth2LoginAuthenticationToken;
import org.springframework.security.oauth2.client.endpoint.WebClientReactiveAuthorizationCodeTokenResponseClient;
import org.springframework.security.oauth2.client.oidc.authentication.OidcAuthorizationCodeReactiveAuthenticationManager;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcReactiveOAuth2UserService;
import org.springframework.security.oauth2.client.registration.ReactiveClientRegistrationRepository;
import org.springframework.security.oauth2.client.userinfo.DefaultReactiveOAuth2UserService;
import org.springframework.security.oauth2.client.web.server.OAuth2AuthorizationRequestRedirectWebFilter;
import org.springframework.security.oauth2.client.web.server.ServerAuthorizationRequestRepository;
import org.springframework.security.oauth2.client.web.server.ServerOAuth2AuthorizationCodeAuthenticationTokenConverter;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationRequest;
import org.springframework.security.web.server.authentication.AuthenticationWebFilter;
import org.springframework.security.web.server.savedrequest.NoOpServerRequestCache;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatchers;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Mono;

/** Spring Security's two filters for the authorization code flow. Made only if there is a provider. */
final class OidcConfiguration implements ServerAuthorizationRequestRepository<OAuth2AuthorizationRequest> {
    private final Issuers issuers;
    private final OidcSignIn signIn;

    OidcConfiguration(Issuers issuers, OidcSignIn signIn) {
        this.issuers = issuers;
        this.signIn = signIn;
    }

    WebFilter filter() {
        ReactiveClientRegistrationRepository registrations = name -> Mono.justOrEmpty(issuers.provider(name))
                .flatMap(provider -> Mono.fromFuture(Background.supply(provider::registration)));

        OAuth2AuthorizationRequestRedirectWebFilter leaving =
                new OAuth2AuthorizationRequestRedirectWebFilter(registrations);
        leaving.setAuthorizationRequestRepository(this);
        leaving.setRequestCache(NoOpServerRequestCache.getInstance());

        var converter = new ServerOAuth2AuthorizationCodeAuthenticationTokenConverter(registrations);
        converter.setAuthorizationRequestRepository(this);
        AuthenticationWebFilter returning = new AuthenticationWebFilter(manager());
        returning.setRequiresAuthenticationMatcher(
                ServerWebExchangeMatchers.pathMatchers(OidcProvider.RETURN_PATH + "*"));
        returning.setServerAuthenticationConverter(converter);
        returning.setAuthenticationFailureHandler((filtered, failure) -> Mono.error(failure));
        returning.setAuthenticationSuccessHandler((filtered, authentication) -> Mono.fromRunnable(() -> {
            OAuth2LoginAuthenticationToken login = (OAuth2LoginAuthenticationToken) authentication;
            signIn.finish(
                    filtered.getExchange(),
                    login.getClientRegistration().getRegistrationId(),
                    new Claims(requireNonNull(login.getPrincipal()).getAttributes()));
        }));

        return (exchange, chain) -> {
            String path = exchange.getRequest().getPath().value();
            if (!path.startsWith(OidcProvider.START_PATH) && !path.startsWith(OidcProvider.RETURN_PATH)) {
                return chain.filter(exchange);
            }
            return leaving.filter(exchange, passed -> returning.filter(passed, chain))
                    .onErrorResume(
                            failure -> !(failure instanceof ResponseStatusException),
                            failure -> Mono.fromRunnable(() -> signIn.fail(exchange, failure)));
        };
    }

    @Override
    public Mono<Void> saveAuthorizationRequest(OAuth2AuthorizationRequest request, ServerWebExchange exchange) {
        return Mono.fromRunnable(() -> signIn.begin(exchange, request));
    }

    @Override
    public Mono<OAuth2AuthorizationRequest> loadAuthorizationRequest(ServerWebExchange exchange) {
        return Mono.justOrEmpty(signIn.resume(exchange));
    }

    /** The cookie goes with the reply, however the sign-in ends. */
    @Override
    public Mono<OAuth2AuthorizationRequest> removeAuthorizationRequest(ServerWebExchange exchange) {
        return loadAuthorizationRequest(exchange);
    }

    private ReactiveAuthenticationManager manager() {
        // The JDK's client, so that the same proxy and trust store count as for discovery.
        WebClient web = WebClient.builder()
                .clientConnector(new JdkClientHttpConnector(HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .build()))
                .build();
        var tokens = new WebClientReactiveAuthorizationCodeTokenResponseClient();
        tokens.setWebClient(web);
        DefaultReactiveOAuth2UserService userInfo = new DefaultReactiveOAuth2UserService();
        userInfo.setWebClient(web);
        OidcReactiveOAuth2UserService users = new OidcReactiveOAuth2UserService();
        users.setOauth2UserService(userInfo);

        var manager = new OidcAuthorizationCodeReactiveAuthenticationManager(tokens, users);
        manager.setJwtDecoderFactory(registration -> token -> Mono.fromFuture(Background.supply(() ->
                issuers.provider(registration.getRegistrationId()).orElseThrow().decodeIdToken(token))));
        return code -> manager.authenticate(code).timeout(Issuer.TIME_LIMIT.multipliedBy(2));
    }
}
