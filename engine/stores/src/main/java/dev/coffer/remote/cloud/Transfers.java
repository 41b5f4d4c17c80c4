package dev.coffer.remote.cloud;

import dev.coffer.error.CofferException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.remote.RemoteOptions;
import dev.coffer.remote.Upload;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.cert.CertificateException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The checksum that goes with a put, and the meaning of a request that got no proper reply. */
public final class Transfers {
    private Transfers() {}

    public static byte[] md5(ObjectName name, Payload payload) {
        try (InputStream in = Upload.unsent(payload)) {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            long size = in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            if (size != payload.size()) {
                throw new StorageException("%s has %d bytes instead of %d.".formatted(name, size, payload.size()));
            }
            return digest.digest();
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new StorageException("Cannot read the bytes of " + name + ": " + e.getMessage(), e);
        }
    }

    /** The SDKs throw all kinds of exceptions for a reply that is cut or garbled. */
    public static CofferException failure(Exception e, RemoteOptions options) {
        CofferException known = ExceptionUtils.throwableOfType(e, CofferException.class);
        if (known != null) {
            return known;
        }
        String cause = ExceptionUtils.getRootCauseMessage(e).lines().findFirst().orElse("");
        return ExceptionUtils.indexOfType(e, CertificateException.class) >= 0
                ? new StorageException("The certificate of %s is not trusted (%s). Check %s and Java's trust store."
                        .formatted(options.url(), cause, options.setting("ENDPOINT")))
                : new UnavailableException("No proper reply came from %s (%s).".formatted(options.url(), cause), e);
    }
}
