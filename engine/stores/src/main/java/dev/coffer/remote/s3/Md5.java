package dev.coffer.remote.s3;

import dev.coffer.error.StorageException;
import dev.coffer.remote.Upload;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The one checksum that every compatible store checks, and that Object Lock demands. */
final class Md5 {
    private Md5() {}

    static byte[] of(ObjectName name, Payload payload) {
        try (InputStream in = Upload.unsent(payload)) {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            long size = in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            if (size != payload.size()) {
                throw new StorageException("%s has %d bytes instead of %d.".formatted(name, size, payload.size()));
            }
            return digest.digest();
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new StorageException("Cannot read the bytes for " + name + ": " + e.getMessage(), e);
        }
    }
}
