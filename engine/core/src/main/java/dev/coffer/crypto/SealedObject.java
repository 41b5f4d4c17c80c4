package dev.coffer.crypto;

import com.google.protobuf.ByteString;
import dev.coffer.error.LimitException;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import dev.coffer.store.Store;

/** A small object as it lies in the store: a header and one segment. */
public record SealedObject(ObjectName name, ByteString bytes) {
    public static final int MAX_CONTENT_BYTES = 512 << 10;
    private static final int MAX_BYTES = Header.BYTES + MAX_CONTENT_BYTES + ObjectCipher.TAG_BYTES;

    public static SealedObject seal(ObjectCipher cipher, byte[] content) {
        if (content.length > MAX_CONTENT_BYTES) {
            throw new LimitException(
                    "A record may have %d bytes, and this one has %d.".formatted(MAX_CONTENT_BYTES, content.length));
        }
        ByteString header = ByteString.copyFrom(cipher.header().bytes());
        return new SealedObject(cipher.name(), header.concat(ByteString.copyFrom(cipher.seal(Header.BYTES, content))));
    }

    /** Returns only an object that opens. */
    public static SealedObject read(Store store, ObjectName name, Keyring keyring) {
        return store.readChecked(name, 0, MAX_BYTES, bytes -> {
            SealedObject object = new SealedObject(name, ByteString.copyFrom(bytes));
            var unused = object.open(keyring);
            return object;
        });
    }

    public void writeTo(Store store, boolean urgent) {
        store.put(name, new Payload(bytes.size(), bytes::newInput, urgent));
    }

    public byte[] open(Keyring keyring) {
        byte[] object = bytes.toByteArray();
        return keyring.cipher(name, Header.parse(name, object))
                .open(Header.BYTES, object, Header.BYTES, object.length - Header.BYTES);
    }
}
