package dev.coffer.files;

import com.google.protobuf.ByteString;
import java.time.Instant;
import java.util.Arrays;
import java.util.OptionalLong;

/** A file's ordinary descriptor, which spares the common calls the way through /proc. */
final class LinuxFile extends LinuxNode implements OpenFile {
    private static final int SEEK_DATA = 3;
    private static final int SEEK_HOLE = 4;

    LinuxFile(int descriptor) {
        super(descriptor);
    }

    @Override
    public byte[] read(long position, int length) throws FileException {
        byte[] bytes = new byte[length];
        int filled = 0;
        while (filled < length) {
            // A native call can only fill an array from its start.
            byte[] rest = filled == 0 ? bytes : new byte[length - filled];
            long from = position + filled;
            int count = (int) Errno.call(() -> Libc.pread(descriptor(), rest, rest.length, from));
            if (count == 0) {
                return Arrays.copyOf(bytes, filled);
            }
            if (filled > 0) {
                System.arraycopy(rest, 0, bytes, filled, count);
            }
            filled += count;
        }
        return bytes;
    }

    @Override
    public OptionalLong nextData(long position) {
        long found = Errno.attempt(() -> Libc.lseek(descriptor(), position, SEEK_DATA));
        if (found >= 0) {
            return OptionalLong.of(Math.max(found, position));
        }
        return Errno.last() == Errno.ENXIO ? OptionalLong.empty() : OptionalLong.of(position);
    }

    @Override
    public long nextHole(long position) {
        long found = Errno.attempt(() -> Libc.lseek(descriptor(), position, SEEK_HOLE));
        return found < position ? Long.MAX_VALUE : found;
    }

    @Override
    public void write(long position, ByteString bytes) throws FileException {
        for (int written = 0; written < bytes.size(); ) {
            byte[] rest = bytes.substring(written).toByteArray();
            long from = position + written;
            written += (int) Errno.call(() -> Libc.pwrite(descriptor(), rest, rest.length, from));
        }
    }

    @Override
    public void setLength(long length) throws FileException {
        Errno.call(() -> Libc.ftruncate(descriptor(), length));
    }

    @Override
    public void setMode(int mode) throws FileException {
        Errno.call(() -> Libc.fchmod(descriptor(), mode));
    }

    @Override
    public void setModified(Instant time) throws FileException {
        Errno.call(() -> Libc.futimens(descriptor(), onlyModified(time)));
    }

    @Override
    public void sync() throws FileException {
        Errno.call(() -> Libc.fsync(descriptor()));
    }

    @Override
    public void finish() throws FileException {
        Errno.check(release());
    }

    @Override
    long listXattrs(byte[] buffer) {
        return Libc.flistxattr(descriptor(), buffer, buffer.length);
    }
}
