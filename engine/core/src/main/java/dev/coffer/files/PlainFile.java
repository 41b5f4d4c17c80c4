package dev.coffer.files;

import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.OptionalLong;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A file through Java alone. It finds no holes, though runs of zeros become holes all the same. */
final class PlainFile extends PlainNode implements OpenFile {
    private final FileChannel channel;
    private @Nullable Instant modified;

    PlainFile(PlainHost host, Path path, FileChannel channel) {
        super(host, path);
        this.channel = channel;
    }

    @Override
    public byte[] read(long position, int length) throws FileException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        int count = 0;
        while (count >= 0 && bytes.hasRemaining()) {
            count = call(() -> channel.read(bytes, position + bytes.position()));
        }
        return bytes.hasRemaining() ? Arrays.copyOf(bytes.array(), bytes.position()) : bytes.array();
    }

    @Override
    public OptionalLong nextData(long position) {
        return OptionalLong.of(position);
    }

    @Override
    public long nextHole(long position) throws FileException {
        return Math.max(position, call(channel::size));
    }

    @Override
    public void write(long position, ByteString bytes) throws FileException {
        ByteBuffer rest = bytes.asReadOnlyByteBuffer().slice();
        while (rest.hasRemaining()) {
            call(() -> channel.write(rest, position + rest.position()));
        }
    }

    @Override
    public void setLength(long length) throws FileException {
        if (length > call(channel::size)) {
            write(length - 1, ByteString.copyFrom(new byte[1]));
        }
        call(() -> channel.truncate(length));
    }

    @Override
    public void setModified(Instant time) throws FileException {
        super.setModified(time);
        modified = time;
    }

    @Override
    public void sync() throws FileException {
        call(() -> {
            channel.force(true);
            return true;
        });
    }

    /** Java cannot sync a whole file system, so each file is synced. Windows may stamp a file as it is closed. */
    @Override
    public void finish() throws FileException {
        sync();
        close();
        if (modified != null && !host.isUnix()) {
            super.setModified(modified);
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(channel);
    }
}
