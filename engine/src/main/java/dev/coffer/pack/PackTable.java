package dev.coffer.pack;

import dev.coffer.chunk.ChunkKind;
import dev.coffer.crypto.Header;
import dev.coffer.crypto.Keyring;
import dev.coffer.crypto.ObjectCipher;
import dev.coffer.encoding.FieldWriter;
import dev.coffer.encoding.Fields;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Store;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * All that the index needs to know of a pack.
 *
 * @param sequence the highest record sequence number that the writer had seen
 */
public record PackTable(RandomId id, Header header, int size, long sequence, ChunkKind kind, List<Block> blocks) {
    static final int FOOTER_BYTES = Integer.BYTES + ObjectCipher.TAG_BYTES;
    private static final int MAX_BYTES = 4 << 20;

    private static final int SEQUENCE = 1;
    private static final int KIND = 2;
    private static final int BLOCK = 3;

    /** Reads the header, the footer and the table, and none of the blocks. */
    public static PackTable read(Store store, Store.Listed pack, Keyring keyring) {
        ObjectName name = pack.name();
        if (pack.size() < Header.BYTES + FOOTER_BYTES || pack.size() > PackWriter.MAX_BYTES) {
            throw new DamagedException("%s has %d bytes, which no pack has.".formatted(name, pack.size()));
        }
        ObjectCipher cipher = keyring.cipher(name, Header.parse(name, store.read(name, 0, Header.BYTES)));
        int footerAt = (int) pack.size() - FOOTER_BYTES;
        int tableAt = ByteBuffer.wrap(readSegment(store, cipher, footerAt, FOOTER_BYTES))
                .getInt();
        if (tableAt < Header.BYTES || tableAt > footerAt || footerAt - tableAt > MAX_BYTES) {
            throw new DamagedException(name + " has a table of an impossible size.");
        }
        Fields fields = Fields.parse(readSegment(store, cipher, tableAt, footerAt - tableAt));
        return new PackTable(
                name.id(),
                cipher.header(),
                (int) pack.size(),
                fields.count(SEQUENCE),
                fields.integer(KIND, 0, 1) == ChunkKind.PAGE.code() ? ChunkKind.PAGE : ChunkKind.DATA,
                fields.repeated(BLOCK, Block::decode));
    }

    static byte[] encode(long sequence, ChunkKind kind, List<Block> blocks) {
        FieldWriter out = new FieldWriter().number(SEQUENCE, sequence).number(KIND, kind.code());
        blocks.forEach(block -> out.bytes(BLOCK, block.encode()));
        return out.toBytes();
    }

    private static byte[] readSegment(Store store, ObjectCipher cipher, int position, int length) {
        return cipher.open(position, store.read(cipher.name(), position, length), 0, length);
    }
}
