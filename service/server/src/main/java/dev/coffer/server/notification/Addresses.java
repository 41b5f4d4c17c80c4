package dev.coffer.server.notification;

import java.net.InetAddress;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Keeps notifications away from the addresses at which clouds hand out credentials. */
final class Addresses {
    /** Those that are not link-local: AWS and Google over IPv6, and Alibaba. */
    private static final Set<String> METADATA_SERVICES =
            Set.of("fd00:ec2:0:0:0:0:0:254", "fd20:ce:0:0:0:0:0:254", "100.100.100.200");

    private Addresses() {}

    /** Loopback and private addresses are allowed, since that is where a relay or one's own ntfy lives. */
    static boolean isAllowed(InetAddress address) {
        return !address.isLinkLocalAddress()
                && !address.isMulticastAddress()
                && !address.isAnyLocalAddress()
                && !METADATA_SERVICES.contains(StringUtils.substringBefore(address.getHostAddress(), '%'));
    }
}
