package dev.coffer.client.api;

import dev.coffer.error.InvalidInputException;
import dev.coffer.store.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Trust in a private certificate authority. */
public final class Trust {
    private Trust() {}

    public static SSLContext only(Path pemFile) {
        try (InputStream in = Files.newInputStream(pemFile)) {
            KeyStore anchors = KeyStore.getInstance(KeyStore.getDefaultType());
            anchors.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                anchors.setCertificateEntry(String.valueOf(anchors.size()), certificate);
            }
            if (anchors.size() == 0) {
                throw new CertificateException("it has none");
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(anchors);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException e) {
            throw Disk.failure("read the CA's certificates", pemFile, e);
        } catch (GeneralSecurityException e) {
            throw new InvalidInputException(pemFile + " is no PEM file of certificates: " + e.getMessage() + ".", e);
        }
    }
}
