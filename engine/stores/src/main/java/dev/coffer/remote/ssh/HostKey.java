package dev.coffer.remote.ssh;

import dev.coffer.crypto.Sha256;
import java.security.PublicKey;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.sshd.common.config.keys.KeyUtils;

/**
 * The keys by which a host may prove itself.
 *
 * @param types those to ask for, one after the other: a host has several keys, and a fingerprint does not say of which it is
 */
public record HostKey(Set<String> fingerprints, List<String> types) {
    private static final List<String> TYPES =
            List.of("ssh-ed25519", "ecdsa-sha2-nistp256", "ssh-rsa", "ecdsa-sha2-nistp384", "ecdsa-sha2-nistp521");
    private static final Pattern KEY =
            Pattern.compile("(" + String.join("|", TYPES) + ")\\s+(AAAA[A-Za-z0-9+/]{60,}+=*)");
    private static final Pattern FINGERPRINT = Pattern.compile("SHA256:[A-Za-z0-9+/]{43}(?![A-Za-z0-9+/])");

    /** Accepts no key, and so serves to learn which one a host shows. */
    public static final HostKey NONE = new HostKey(Set.of(), List.of(TYPES.getFirst()));

    /** Takes what ssh-keyscan or ssh-keygen -l print, a .pub file, or lines of known_hosts. Empty for other text. */
    public static Optional<HostKey> parse(String text) {
        Set<String> fingerprints = new HashSet<>();
        Set<String> types = new HashSet<>();
        for (String line : text.lines()
                .map(String::strip)
                .filter(line -> !line.matches("[#@].*"))
                .toList()) {
            Matcher key = KEY.matcher(line);
            Matcher fingerprint = FINGERPRINT.matcher(line);
            if (key.find()) {
                try {
                    fingerprints.add(fingerprintOf(key.group(2)));
                } catch (IllegalArgumentException e) {
                    return Optional.empty();
                }
                types.add(key.group(1));
            } else if (fingerprint.find()) {
                fingerprints.add(fingerprint.group());
                types.addAll(TYPES);
            }
        }
        return fingerprints.isEmpty()
                ? Optional.empty()
                : Optional.of(new HostKey(
                        fingerprints, TYPES.stream().filter(types::contains).toList()));
    }

    boolean accepts(PublicKey key) {
        return fingerprints.contains(KeyUtils.getFingerPrint(key));
    }

    private static String fingerprintOf(String base64) {
        byte[] digest = Sha256.start().digest(Base64.getDecoder().decode(base64));
        return "SHA256:" + Base64.getEncoder().withoutPadding().encodeToString(digest);
    }
}
