package dev.coffer.scratch;

import dev.coffer.crypto.ObjectCipher;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Items that are appended and read back, in order or by their address. They are sealed in frames, and a spool of one
 * frame never touches the disk. For one thread.
 */
public final class Spool implements AutoCloseable {
    private static final int FRAME_BYTES = 1 << 14;

    private final Scratch scratch;
    private ByteArrayOutputStream frame = new ByteArrayOutputStream();
    private @Nullable Sealed sealed;
    /** Where the frame that is filling will lie. */
    private long filePosition;

    private record Sealed(ScratchFile file, ObjectCipher cipher) {}

    /** A frame's items, each behind its length, and where the next frame lies. */
    private record Frame(ByteBuffer items, long next) {}

    Spool(Scratch scratch) {
        this.scratch = scratch;
    }

    /** The address of the next item: its frame's position, and its offset there. */
    long end() {
        return filePosition * FRAME_BYTES + frame.size();
    }

    public void append(byte[] item) {
        frame.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(item.length).array());
        frame.writeBytes(item);
        if (frame.size() >= FRAME_BYTES) {
            writeFrame();
        }
    }

    /** All items so far. */
    public Iterator<byte[]> items() {
        return items(0, end());
    }

    /** The items from one address up to another. It holds one frame. */
    Iterator<byte[]> items(long from, long to) {
        return new Iterator<>() {
            private long address = from;
            private @Nullable Frame current;

            @Override
            public boolean hasNext() {
                return address < to;
            }

            @Override
            public byte[] next() {
                Frame open = current == null ? readFrame(address / FRAME_BYTES) : current;
                ByteBuffer items = open.items().position((int) (address % FRAME_BYTES));
                byte[] item = new byte[items.getInt()];
                items.get(item);
                boolean frameEnded = items.position() >= FRAME_BYTES;
                address = frameEnded ? open.next() * FRAME_BYTES : address + Integer.BYTES + item.length;
                current = frameEnded ? null : open;
                return item;
            }
        };
    }

    @Override
    public void close() {
        if (sealed != null) {
            sealed.file().close();
        }
    }

    private void writeFrame() {
        if (sealed == null) {
            sealed = new Sealed(scratch.newFile(), scratch.newCipher());
        }
        long position = filePosition;
        byte[] bytes = sealed.cipher().seal(position, frame.toByteArray());
        filePosition += Integer.BYTES + bytes.length;
        // A spool that waits for more keeps no large buffer.
        frame = new ByteArrayOutputStream();
        sealed.file()
                .write(
                        position,
                        ByteBuffer.allocate(Integer.BYTES + bytes.length)
                                .putInt(bytes.length)
                                .put(bytes)
                                .array());
    }

    private Frame readFrame(long position) {
        if (sealed == null || position == filePosition) {
            return new Frame(ByteBuffer.wrap(frame.toByteArray()), position);
        }
        int length =
                ByteBuffer.wrap(sealed.file().read(position, Integer.BYTES)).getInt();
        byte[] bytes =
                sealed.file().read(position + Integer.BYTES, (int) Math.clamp(length, 0L, filePosition - position));
        return new Frame(
                ByteBuffer.wrap(sealed.cipher().open(position, bytes, 0, bytes.length)),
                position + Integer.BYTES + length);
    }
}
