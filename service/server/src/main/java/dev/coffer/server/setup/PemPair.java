package dev.coffer.server.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coffer.encoding.Spelling;
import dev.coffer.error.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemContent;
import org.springframework.boot.ssl.pem.PemSslStore;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;

/** The text of a certificate chain and of its private key. */
record PemPair(String certificate, String key) {
    private static final String CERTIFICATE = "COFFER_TLS_CERTIFICATE";
    private static final String KEY = "COFFER_TLS_KEY";
    private static final int MAX_BYTES = 1 << 20;

    static PemPair read(Settings.Tls files) {
        return new PemPair(read(CERTIFICATE, files.certificate()), read(KEY, files.key()));
    }

    SslBundle toBundle() {
        List<X509Certificate> chain = parse(
                () -> PemContent.of(certificate).getCertificates(),
                CERTIFICATE + " holds no certificate. It must be PEM, with a line BEGIN CERTIFICATE.");
        PrivateKey privateKey = parse(
                () -> PemContent.of(key).getPrivateKey(),
                KEY + " holds no private key. It must be PEM, and have no password.");
        if (!belongTogether(privateKey, chain.getFirst().getPublicKey())) {
            throw new SetupException(
                    "%s is not the key of the first certificate in %s. The server's own must come before its issuers'."
                            .formatted(KEY, CERTIFICATE));
        }
        return SslBundle.of(new PemSslStoreBundle(PemSslStore.of(chain, privateKey), null));
    }

    @Override
    public String toString() {
        return "a certificate and its key";
    }

    private static String read(String setting, @Nullable String file) {
        if (file == null) {
            throw new SetupException(
                    "TLS needs both %s and %s, and %s is not set.".formatted(CERTIFICATE, KEY, setting));
        }
        if (file.contains("-----BEGIN")) {
            throw new SetupException(setting + " must be the path of a PEM file, not its text.");
        }
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            return new String(in.readNBytes(MAX_BYTES), ISO_8859_1);
        } catch (IOException e) {
            throw new SetupException(
                    "%s names %s, which cannot be read. Is it there, and may the server's user read it?"
                            .formatted(setting, Spelling.quote(file)),
                    e);
        }
    }

    private static <T> T parse(Supplier<@Nullable T> parser, String fault) {
        try {
            return Optional.ofNullable(parser.get()).orElseThrow(() -> new SetupException(fault));
        } catch (IllegalStateException | IllegalArgumentException e) {
            throw new SetupException(fault, e);
        }
    }

    /** With another's key the server would start, and fail every handshake. */
    private static boolean belongTogether(PrivateKey privateKey, PublicKey publicKey) {
        try {
            Signature signature = Signature.getInstance(
                    switch (privateKey.getAlgorithm()) {
                        case "RSA", "RSASSA-PSS" -> "SHA256withRSA";
                        case "EC" -> "SHA256withECDSA";
                        default -> privateKey.getAlgorithm();
                    });
            signature.initSign(privateKey);
            byte[] signed = signature.sign();
            signature.initVerify(publicKey);
            return signature.verify(signed);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }
}
