package dev.coffer.parity;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.store.ObjectName;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** An object's sidecar: its layout, a checksum for each shard, and the parity shards. */
final class Spare {
    static final int MAX_BYTES = 3 << 20;

    private static final byte[] MAGIC = {'C', 'O', 'F', 'F', 'E', 'R', 'R', 1};
    private static final int HEADER_BYTES = MAGIC.length + 4 * Integer.BYTES;

    final Layout layout;
    final byte[] bytes;

    private Spare(Layout layout, byte[] bytes) {
        this.layout = layout;
        this.bytes = bytes;
    }

    /** Reads the object once, and holds a few rows of it. */
    static Spare encode(ObjectName name, int size, InputStream object) throws IOException {
        Layout layout = Layout.of(name.kind(), size);
        ByteBuffer out = ByteBuffer.allocate(length(layout))
                .put(MAGIC)
                .putInt(size)
                .putInt(layout.shardBytes())
                .putInt(layout.stripes())
                .putInt(layout.parityRows());
        ReedSolomon code = new ReedSolomon(layout.rowBytes());
        byte[] row = new byte[layout.rowBytes()];
        for (int left = size; left > 0; left -= row.length) {
            int length = Math.min(left, row.length);
            if (object.readNBytes(row, 0, length) < length) {
                throw new EOFException("it ended early");
            }
            putChecksums(out, row, length, layout.shardBytes());
            code.add(row, length);
        }
        List<byte[]> parity = List.of(code.p, code.q).subList(0, layout.parityRows());
        parity.forEach(sums -> putChecksums(out, sums, row.length, layout.shardBytes()));
        out.putInt(indexChecksum(name, out.array(), out.position()));
        parity.forEach(sums -> out.put(sums, 0, row.length));
        return new Spare(layout, out.array());
    }

    /** Empty unless the layout and the checksums are whole, and this object's. The parity may be damaged. */
    static Optional<Spare> parse(ObjectName name, byte[] bytes) {
        if (bytes.length < HEADER_BYTES || !Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            return Optional.empty();
        }
        ByteBuffer in = ByteBuffer.wrap(bytes).position(MAGIC.length);
        Layout layout = new Layout(in.getInt(), in.getInt(), in.getInt(), in.getInt());
        if (!layout.isPossible() || bytes.length < parityStart(layout)) {
            return Optional.empty();
        }
        int checksumAt = parityStart(layout) - Integer.BYTES;
        return in.getInt(checksumAt) == indexChecksum(name, bytes, checksumAt)
                ? Optional.of(new Spare(layout, bytes))
                : Optional.empty();
    }

    /** Whether a shard of the object, or one of parity after those, lies whole at a position. */
    boolean matches(int shard, byte[] source, int position) {
        int length = shard < layout.shards() ? layout.length(shard) : layout.shardBytes();
        return position + length <= source.length
                && checksum(source, position, length)
                        == ByteBuffer.wrap(bytes).getInt(HEADER_BYTES + shard * Integer.BYTES);
    }

    /** Empty if it is damaged, or if there is no such row. */
    Optional<byte[]> parity(int row, int stripe) {
        int number = row * layout.stripes() + stripe;
        int at = parityStart(layout) + number * layout.shardBytes();
        return row < layout.parityRows() && matches(layout.shards() + number, bytes, at)
                ? Optional.of(Arrays.copyOfRange(bytes, at, at + layout.shardBytes()))
                : Optional.empty();
    }

    boolean isWhole() {
        return bytes.length == length(layout)
                && IntStream.range(0, layout.parityShards())
                        .allMatch(number -> parity(number / layout.stripes(), number % layout.stripes())
                                .isPresent());
    }

    private static int parityStart(Layout layout) {
        return HEADER_BYTES + (layout.shards() + layout.parityShards() + 1) * Integer.BYTES;
    }

    private static int length(Layout layout) {
        return parityStart(layout) + layout.parityShards() * layout.shardBytes();
    }

    private static void putChecksums(ByteBuffer out, byte[] row, int length, int shardBytes) {
        for (int at = 0; at < length; at += shardBytes) {
            out.putInt(checksum(row, at, Math.min(shardBytes, length - at)));
        }
    }

    private static int checksum(byte[] source, int position, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(source, position, length);
        return (int) checksum.getValue();
    }

    /** It takes in the name, so that a spare in the wrong place counts as damaged. */
    private static int indexChecksum(ObjectName name, byte[] spare, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(name.path().getBytes(US_ASCII));
        checksum.update(spare, 0, length);
        return (int) checksum.getValue();
    }
}
