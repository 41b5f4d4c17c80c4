package dev.coffer.server.http;

import static java.util.Objects.requireNonNull;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.SetupException;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import reactor.netty.http.server.HttpServerRequest;

/** Tells where a request came from. Any client can write X-Forwarded-For, so only what trusted proxies added counts. */
public final class ClientAddresses {
    private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[\\d.]+):\\d+");

    private final List<IpSubnetFilterRule> proxies;

    public ClientAddresses(List<String> trustedProxies) {
        this.proxies = trustedProxies.stream()
                .map(String::strip)
                .filter(network -> !network.isEmpty())
                .map(ClientAddresses::parseNetwork)
                .toList();
    }

    public InetAddress of(ServerHttpRequest request) {
        // Not Spring's remote address, which on Kubernetes is whatever the header says.
        HttpServerRequest netty = ServerHttpRequestDecorator.getNativeRequest(request);
        InetAddress client = ((InetSocketAddress) requireNonNull(netty.connectionRemoteAddress())).getAddress();
        String forwarded = String.join(",", request.getHeaders().getOrEmpty("X-Forwarded-For"));
        for (String hop : List.of(forwarded.split(",", -1)).reversed()) {
            InetAddress before = isProxy(client) ? parseHop(hop.strip()) : null;
            if (before == null) {
                break;
            }
            client = before;
        }
        return client;
    }

    private boolean isProxy(InetAddress address) {
        return proxies.stream().anyMatch(network -> network.matches(new InetSocketAddress(address, 0)));
    }

    private static @Nullable InetAddress parseHop(String hop) {
        Matcher parts = WITH_PORT.matcher(hop);
        return NetUtil.createInetAddressFromIpAddressString(parts.matches() ? parts.group(1) : hop);
    }

    private static IpSubnetFilterRule parseNetwork(String network) {
        String[] parts = network.split("/", 2);
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
        if (address != null) {
            int bits = Byte.SIZE * address.getAddress().length;
            String prefix = parts.length == 1 ? String.valueOf(bits) : parts[1];
            if (prefix.matches("[1-9]\\d{0,2}") && Integer.parseInt(prefix) <= bits) {
                return new IpSubnetFilterRule(address, Integer.parseInt(prefix), IpFilterRuleType.ACCEPT);
            }
        }
        throw new SetupException(
                "coffer.access.trusted-proxies has %s. Give a proxy's address or network, such as 10.0.0.0/8."
                        .formatted(Spelling.quote(network)));
    }
}
