package dev.coffer.cold;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.error.StorageException;
import dev.coffer.store.ObjectKind;
import dev.coffer.store.ObjectName;
import dev.coffer.store.Payload;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32;

/** A copy of the bytes of a pack that lie outside its bulk: its header, its table and its footer. */
final class WarmTable {
    /** More than the largest table that a pack may have. */
    static final int MAX_BYTES = 5 << 20;

    private static final byte[] MAGIC = {'C', 'O', 'F', 'F', 'E', 'R', ObjectKind.TABLE.letter(), 1};
    private static final int START = MAGIC.length + 2 * Integer.BYTES;

    private WarmTable() {}

    static ObjectName of(ObjectName pack) {
        return new ObjectName(ObjectKind.TABLE, pack.id());
    }

    static byte[] encode(ObjectName pack, Payload payload, Payload.Bulk bulk) {
        int tailBytes = Math.toIntExact(payload.size() - bulk.to());
        ByteBuffer table = ByteBuffer.allocate(START + bulk.from() + tailBytes + Integer.BYTES)
                .put(MAGIC)
                .putInt(bulk.from())
                .putInt(bulk.to());
        try (DataInputStream in = new DataInputStream(payload.source().open())) {
            in.readFully(table.array(), START, bulk.from());
            in.skipNBytes(bulk.to() - bulk.from());
            in.readFully(table.array(), START + bulk.from(), tailBytes);
        } catch (IOException e) {
            throw new StorageException("Could not read the table of %s: %s.".formatted(pack, e), e);
        }
        int end = table.capacity() - Integer.BYTES;
        return table.putInt(end, checksum(pack, table.array(), end)).array();
    }

    /**
     * A range of the pack, or empty if it touches the bulk. Empty also if the copy is damaged, which must not pass for
     * damage to the pack.
     */
    static Optional<byte[]> read(ObjectName pack, byte[] table, long offset, int maxLength) {
        int end = table.length - Integer.BYTES;
        ByteBuffer fields = ByteBuffer.wrap(table);
        if (end < START
                || !Arrays.equals(table, 0, MAGIC.length, MAGIC, 0, MAGIC.length)
                || fields.getInt(end) != checksum(pack, table, end)) {
            return Optional.empty();
        }
        int from = fields.getInt(MAGIC.length);
        int to = fields.getInt(MAGIC.length + Integer.BYTES);
        if (from < 0 || from > to || from > end - START || (offset + maxLength > from && offset < to)) {
            return Optional.empty();
        }
        long first = START + (offset < to ? offset : offset - to + from);
        return Optional.of(
                Arrays.copyOfRange(table, (int) Math.min(first, end), (int) Math.min(first + maxLength, end)));
    }

    private static int checksum(ObjectName pack, byte[] table, int length) {
        CRC32 crc = new CRC32();
        crc.update(pack.path().getBytes(US_ASCII));
        crc.update(table, 0, length);
        return (int) crc.getValue();
    }
}
