package dev.coffer.crypto;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.store.ObjectName;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Seals and opens the segments of one object. A position must never be sealed twice. Safe for many threads. */
public final class ObjectCipher {
    public static final int TAG_BYTES = 16;
    private static final int NONCE_BYTES = 12;
    /** Many calls make the JIT compile the cipher again soon, should it drop it. See {@link CipherWarmUp}. */
    private static final int PIECE_BYTES = 8 << 10;

    private final ObjectName name;
    private final Header header;
    private final SecretKeySpec key;
    private final byte[] context;

    ObjectCipher(byte[] sealingKey, RandomId repository, ObjectName name, Header header) {
        this.name = name;
        this.header = header;
        this.key = new SecretKeySpec(
                Hkdf.derive(sealingKey, header.salt().toByteArray(), "coffer object", Hkdf.KEY_BYTES), "AES");
        this.context = ByteBuffer.allocate(2 * RandomId.BYTES + Header.BYTES)
                .put(repository.bytes())
                .put(header.bytes())
                .put(name.id().bytes())
                .array();
    }

    public ObjectName name() {
        return name;
    }

    public Header header() {
        return header;
    }

    /** Opens the result again before it returns, so that a fault in memory or the cipher is never stored. */
    public byte[] seal(long position, byte[] plain) {
        try {
            Cipher cipher = start(Cipher.ENCRYPT_MODE, position);
            byte[] sealed = new byte[plain.length + TAG_BYTES];
            int written = 0;
            for (int offset = 0; offset < plain.length; offset += PIECE_BYTES) {
                written += cipher.update(plain, offset, Math.min(PIECE_BYTES, plain.length - offset), sealed, written);
            }
            cipher.doFinal(sealed, written);
            if (!Arrays.equals(plain, start(Cipher.DECRYPT_MODE, position).doFinal(sealed))) {
                throw new AEADBadTagException();
            }
            return sealed;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("A segment that was just sealed does not open. Test the memory.", e);
        }
    }

    /** Opens the segment that belongs at {@code position} and lies in {@code bytes} at {@code offset}. */
    public byte[] open(long position, byte[] bytes, int offset, int length) {
        if (length < TAG_BYTES || length > bytes.length - offset) {
            throw new DamagedException("%s is cut short after byte %d.".formatted(name, position));
        }
        try {
            return start(Cipher.DECRYPT_MODE, position).doFinal(bytes, offset, length);
        } catch (AEADBadTagException e) {
            throw new DamagedException(
                    "%s is damaged between bytes %d and %d.".formatted(name, position, position + length), e);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private Cipher start(int mode, long position) throws GeneralSecurityException {
        byte[] nonce =
                ByteBuffer.allocate(NONCE_BYTES).putInt(0).putLong(position).array();
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
        cipher.updateAAD(context);
        cipher.updateAAD(nonce, Integer.BYTES, Long.BYTES);
        return cipher;
    }
}
