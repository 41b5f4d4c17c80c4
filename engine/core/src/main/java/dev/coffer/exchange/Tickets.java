package dev.coffer.exchange;

import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.crypto.KeyedHash;
import dev.coffer.records.Stored;
import dev.coffer.repository.Repository;
import dev.coffer.snapshot.Snapshot;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.EnumMap;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/**
 * Stands in for the ids of one snapshot's chunks. A ticket is an id under a key for that snapshot and kind, so it is good
 * for nothing else, and the server need remember none. For one thread.
 */
final class Tickets {
    private final KeyedHash keys;
    private final byte[] snapshot;
    private final Map<ChunkKind, Cipher> issuing = new EnumMap<>(ChunkKind.class);
    private final Map<ChunkKind, Cipher> redeeming = new EnumMap<>(ChunkKind.class);

    Tickets(Repository repository, Stored<Snapshot> stored) {
        keys = repository.hashFor("coffer tickets");
        snapshot = keys.of(stored.id().bytes(), stored.value().root().bytes());
    }

    ChunkId issue(ChunkKind kind, ChunkId id) {
        return pass(issuing.computeIfAbsent(kind, first -> cipher(Cipher.ENCRYPT_MODE, kind)), id);
    }

    /** A ticket that was never issued gives an id that no chunk has. */
    ChunkId redeem(ChunkKind kind, ChunkId ticket) {
        return pass(redeeming.computeIfAbsent(kind, first -> cipher(Cipher.DECRYPT_MODE, kind)), ticket);
    }

    private static ChunkId pass(Cipher cipher, ChunkId id) {
        return ChunkId.read(ByteBuffer.wrap(cipher.update(id.bytes())));
    }

    @SuppressWarnings("InsecureCryptoUsage") // Both halves of an id are random, and equal ids must give equal tickets.
    private Cipher cipher(int mode, ChunkKind kind) {
        try {
            Cipher cipher = Cipher.getInstance("AES/ECB/NoPadding");
            cipher.init(mode, new SecretKeySpec(keys.of(snapshot, new byte[] {kind.code()}), "AES"));
            return cipher;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
