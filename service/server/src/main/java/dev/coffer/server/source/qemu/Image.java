package dev.coffer.server.source.qemu;

import dev.coffer.progress.Progress;
import dev.coffer.server.task.WorkFailure;
import dev.coffer.tree.ContentWriter;
import java.util.concurrent.atomic.AtomicLong;

/** Takes a disk from its first byte to its last, as the content of a file. */
final class Image implements Volume {
    private final ContentWriter content;
    private final Progress progress;
    private final AtomicLong length = new AtomicLong();

    Image(ContentWriter content, Progress progress) {
        this.content = content;
        this.progress = progress;
    }

    /** Safe for any thread. */
    long length() {
        return length.get();
    }

    @Override
    public byte[] read(long offset, int count) {
        throw new WorkFailure("QEMU tried to read from its copy.");
    }

    @Override
    public void write(long offset, byte[] bytes) {
        advance(offset, bytes.length);
        content.write(bytes, 0, bytes.length);
    }

    @Override
    public void writeZeros(long offset, long count) {
        advance(offset, count);
        content.writeHole(count);
    }

    private void advance(long offset, long count) {
        if (!length.compareAndSet(offset, offset + count)) {
            throw new WorkFailure("QEMU sent byte %d of the disk when byte %d was due.".formatted(offset, length()));
        }
        progress.count("bytes", count);
    }
}
