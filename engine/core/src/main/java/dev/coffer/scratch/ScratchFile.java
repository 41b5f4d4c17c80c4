package dev.coffer.scratch;

import dev.coffer.store.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A temporary file that is read and written by position. What was never written reads as zeros. */
final class ScratchFile implements AutoCloseable {
    private final Path folder;
    private final FileChannel channel;

    ScratchFile(Path folder, String name) {
        this.folder = folder;
        try {
            Files.createDirectories(folder);
            channel = FileChannel.open(
                    folder.resolve(name),
                    StandardOpenOption.CREATE_NEW,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw Disk.failure("make a temporary file", folder, e);
        }
    }

    void write(long position, byte[] bytes) {
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
                channel.write(rest, position + rest.position());
            }
        } catch (IOException e) {
            throw Disk.failure("write a temporary file", folder, e);
        }
    }

    byte[] read(long position, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        try {
            int count = 0;
            while (count >= 0 && bytes.hasRemaining()) {
                count = channel.read(bytes, position + bytes.position());
            }
        } catch (IOException e) {
            throw Disk.failure("read a temporary file", folder, e);
        }
        return bytes.array();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw Disk.failure("remove a temporary file", folder, e);
        }
    }
}
