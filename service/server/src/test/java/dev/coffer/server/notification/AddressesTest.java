package dev.coffer.server.notification;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Literals only: nothing is looked up or sent. */
class AddressesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "169.254.169.254",
                "169.254.0.1",
                "::ffff:169.254.169.254",
                "fe80::1",
                "fd00:ec2::254",
                "100.100.100.200",
                "0.0.0.0",
                "::",
                "224.0.0.1"
            })
    void linkLocalAndMetadataAddressesAreRefused(String literal) throws UnknownHostException {
        assertThat(Arrays.asList(InetAddress.getAllByName(literal)))
                .isNotEmpty()
                .noneMatch(Addresses::isAllowed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "::1", "10.0.0.5", "192.0.2.1", "2001:db8::1", "fd12::1"})
    void othersAreAllowed(String literal) throws UnknownHostException {
        assertThat(Arrays.asList(InetAddress.getAllByName(literal)))
                .isNotEmpty()
                .allMatch(Addresses::isAllowed);
    }
}
