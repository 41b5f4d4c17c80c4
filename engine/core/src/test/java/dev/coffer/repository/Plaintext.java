package dev.coffer.repository;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.coffer.chunk.ChunkId;
import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.SealedObject;
import dev.coffer.pack.Block;
import dev.coffer.pack.BlockCodec;
import dev.coffer.pack.PackTable;
import dev.coffer.store.MemoryStore;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What someone with the passphrase can get out of a store, whether a snapshot leads to it or not. */
public final class Plaintext {
    private Plaintext() {}

    /** Every record, and every chunk of every block, with a character for each byte. */
    public static List<String> of(MemoryStore store, String passphrase) {
        Keyring keyring = Unlocked.open(store, passphrase).keyring();
        List<byte[]> all = new ArrayList<>();
        for (ObjectKind kind : List.of(ObjectKind.SETTING, ObjectKind.SNAPSHOT)) {
            store.names(kind)
                    .forEach(name ->
                            all.add(SealedObject.read(store, name, keyring).open(keyring)));
        }
        Map<ChunkId, byte[]> chunks = new HashMap<>();
        try (BlockCodec codec = new BlockCodec()) {
            for (boolean deltas : List.of(false, true)) {
                for (PackTable pack : tables(store, keyring)) {
                    ObjectName name = ObjectName.pack(pack.id());
                    for (Block block : pack.blocks()) {
                        if (block.isDelta() == deltas) {
                            byte[] payload = keyring.cipher(name, pack.header())
                                    .open(
                                            block.position(),
                                            store.read(name, block.position(), block.sealedLength()),
                                            0,
                                            block.sealedLength());
                            List<byte[]> bases = block.bases().stream()
                                    .map(base -> requireNonNull(chunks.get(base), "a delta outlives its base"))
                                    .toList();
                            List<byte[]> decoded = codec.decode(block, payload, bases);
                            IntStream.range(0, decoded.size())
                                    .forEach(i ->
                                            chunks.put(block.chunks().get(i).id(), decoded.get(i)));
                            all.addAll(decoded);
                        }
                    }
                }
            }
        }
        return all.stream().map(bytes -> new String(bytes, ISO_8859_1)).toList();
    }

    public static List<Block> blocks(MemoryStore store, String passphrase) {
        return tables(store, Unlocked.open(store, passphrase).keyring()).stream()
                .flatMap(pack -> pack.blocks().stream())
                .toList();
    }

    private static List<PackTable> tables(MemoryStore store, Keyring keyring) {
        List<PackTable> tables = new ArrayList<>();
        store.list(ObjectKind.PACK, pack -> tables.add(PackTable.read(store, pack, keyring)));
        return tables;
    }
}
