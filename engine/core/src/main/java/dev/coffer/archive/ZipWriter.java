package dev.coffer.archive;

import static dev.coffer.archive.ZipRecord.MAX_16;
import static dev.coffer.archive.ZipRecord.MAX_32;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.coffer.scratch.Scratch;
import dev.coffer.scratch.Spool;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.zip.CRC32;
import org.apache.commons.io.output.CountingOutputStream;

/** Writes a zip to a stream. Only {@link #finish} ends it, so one that has failed has no directory. For one thread. */
public final class ZipWriter implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int END = 0x06054b50;
    private static final int ZIP64_END = 0x06064b50;
    private static final int ZIP64_END_REST_BYTES = 44;
    private static final int ZIP64_LOCATOR = 0x07064b50;

    private final CountingOutputStream out;
    private final long firstOffset;
    private final Spool directory;
    private final ZipDeflater deflater;
    private long entries;

    /** Writes all bytes of one file. */
    public interface Content {
        void writeTo(ZipDeflater deflater) throws IOException;
    }

    public ZipWriter(OutputStream out, Scratch scratch) {
        this(out, scratch, 0);
    }

    /** For a zip that follows other bytes in its file. */
    ZipWriter(OutputStream out, Scratch scratch, long firstOffset) {
        this.out = new CountingOutputStream(new BufferedOutputStream(out, BUFFER_BYTES));
        this.firstOffset = firstOffset;
        this.directory = scratch.newSpool();
        this.deflater = new ZipDeflater(this.out);
    }

    public void addDirectory(EntryPath path, Metadata metadata) throws IOException {
        addStored(path.bytes().concat(ByteString.copyFromUtf8("/")), metadata, ZipMember.DIRECTORY, new byte[0]);
    }

    public void addSymlink(EntryPath path, Metadata metadata, ByteString target) throws IOException {
        addStored(path.bytes(), metadata, ZipMember.SYMLINK, target.toByteArray());
    }

    public void addFile(EntryPath path, Metadata metadata, long size, Content content) throws IOException {
        if (size == 0) {
            addStored(path.bytes(), metadata, ZipMember.FILE, new byte[0]);
            return;
        }
        ZipMember member = new ZipMember(path.bytes(), metadata, ZipMember.FILE, size, true, offset());
        out.write(member.localHeader(0));
        long start = offset();
        content.writeTo(deflater);
        long crc = deflater.finish();
        long storedSize = offset() - start;
        out.write(member.descriptor(crc, storedSize));
        list(member.centralHeader(crc, storedSize));
    }

    /** Writes the directory and flushes. The stream stays open. The comment has under 64 KiB. */
    public void finish(String comment) throws IOException {
        long start = offset();
        for (Iterator<byte[]> headers = directory.items(); headers.hasNext(); ) {
            out.write(headers.next());
        }
        long end = offset();
        if (entries >= MAX_16 || end >= MAX_32) {
            out.write(zip64End(start, end));
        }
        byte[] commentBytes = comment.getBytes(UTF_8);
        out.write(new ZipRecord()
                .int32(END)
                .int32(0) // this disk, and the directory's
                .int16(Math.min(entries, MAX_16))
                .int16(Math.min(entries, MAX_16))
                .int32(Math.min(end - start, MAX_32))
                .int32(Math.min(start, MAX_32))
                .int16(commentBytes.length)
                .bytes(commentBytes)
                .toBytes());
        out.flush();
    }

    /** Frees memory and scratch space, and writes nothing. */
    @Override
    public void close() {
        try (directory) {
            deflater.close();
        }
    }

    private byte[] zip64End(long directoryStart, long directoryEnd) {
        return new ZipRecord()
                .int32(ZIP64_END)
                .int64(ZIP64_END_REST_BYTES)
                .int16(ZipMember.MADE_ON_UNIX)
                .int16(ZipMember.ZIP64_VERSION)
                .int64(0) // this disk, and the directory's
                .int64(entries)
                .int64(entries)
                .int64(directoryEnd - directoryStart)
                .int64(directoryStart)
                .int32(ZIP64_LOCATOR)
                .int32(0) // the disk of the record above
                .int64(directoryEnd)
                .int32(1) // disks in all
                .toBytes();
    }

    private void addStored(ByteString name, Metadata metadata, int fileType, byte[] content) throws IOException {
        CRC32 crc = new CRC32();
        crc.update(content);
        ZipMember member = new ZipMember(name, metadata, fileType, content.length, false, offset());
        out.write(member.localHeader(crc.getValue()));
        out.write(content);
        list(member.centralHeader(crc.getValue(), content.length));
    }

    private void list(byte[] centralHeader) {
        directory.append(centralHeader);
        entries++;
    }

    private long offset() {
        return firstOffset + out.getByteCount();
    }
}
