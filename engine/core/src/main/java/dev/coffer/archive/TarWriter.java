package dev.coffer.archive;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.protobuf.ByteString;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes a pax tar. Only {@link #finish} ends it, so one that has failed does not look whole. For one thread. */
public final class TarWriter {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final ByteString SLASH = ByteString.copyFromUtf8("/");

    /** Where a reader that knows no sparse files puts one, so that it is not taken for the real file. */
    private static final ByteString SPARSE_FOLDER = ByteString.copyFromUtf8("GNUSparseFile.0/");

    private final CountingOutputStream out;
    private long contentEnd;
    private @Nullable String comment;

    public TarWriter(OutputStream out) {
        this.out = new CountingOutputStream(new BufferedOutputStream(out, BUFFER_BYTES));
    }

    /** Puts a remark in the next entry's header. Readers pass over it. */
    public void comment(String text) {
        comment = text;
    }

    /** Adds a directory, symbolic link, FIFO or device. */
    public void add(EntryPath path, Metadata metadata, Body body) throws IOException {
        HeaderBuilder header = switch (body) {
            case Body.Directory directory -> new HeaderBuilder(TarType.DIRECTORY);
            case Body.Symlink link -> new HeaderBuilder(TarType.SYMLINK).linkTarget(link.target());
            case Body.Fifo fifo -> new HeaderBuilder(TarType.FIFO);
            case Body.Device device ->
                new HeaderBuilder(device.block() ? TarType.BLOCK_DEVICE : TarType.CHARACTER_DEVICE).device(device);
            default -> throw new IllegalArgumentException("A header alone cannot hold " + body);
        };
        ByteString name = path.equals(EntryPath.ROOT) ? ByteString.copyFromUtf8(".") : path.bytes();
        begin(header.name(body instanceof Body.Directory ? name.concat(SLASH) : name), metadata, 0);
    }

    public void addHardLink(EntryPath path, Metadata metadata, ByteString target) throws IOException {
        begin(new HeaderBuilder(TarType.HARD_LINK).name(path.bytes()).linkTarget(target), metadata, 0);
    }

    /** Returns the stream for the file's bytes. */
    public OutputStream addFile(EntryPath path, Metadata metadata, long size) throws IOException {
        begin(new HeaderBuilder(TarType.FILE).name(path.bytes()), metadata, size);
        return out;
    }

    /**
     * Adds a file in GNU's sparse format 1.0, and returns the stream for the bytes of its regions.
     *
     * @param regions gone through twice. All but the last are whole blocks, and the last ends with the file.
     */
    public OutputStream addSparseFile(EntryPath path, Metadata metadata, Iterable<Region> regions) throws IOException {
        long count = 0;
        long mapBytes = 0;
        long dataBytes = 0;
        long size = 0;
        for (Region region : regions) {
            count++;
            mapBytes += line(region.offset()).length + line(region.length()).length;
            dataBytes += region.length();
            size = region.end();
        }
        mapBytes += line(count).length;
        begin(sparseHeader(path, size), metadata, mapBytes + TarHeader.padding(mapBytes) + dataBytes);
        out.write(line(count));
        for (Region region : regions) {
            out.write(line(region.offset()));
            out.write(line(region.length()));
        }
        out.write(new byte[TarHeader.padding(mapBytes)]);
        return out;
    }

    /** Writes the closing blocks and flushes. The stream stays open. */
    public void finish() throws IOException {
        endContent();
        out.write(new byte[2 * TarHeader.BYTES]);
        out.write(new byte[Math.floorMod(-out.getByteCount(), TarHeader.RECORD_BYTES)]);
        out.flush();
    }

    private static HeaderBuilder sparseHeader(EntryPath path, long size) {
        HeaderBuilder header = new HeaderBuilder(TarType.FILE);
        header.records.put(Pax.SPARSE_MAJOR, "1");
        header.records.put(Pax.SPARSE_MINOR, "0");
        header.records.put(Pax.SPARSE_REAL_SIZE, Long.toString(size));
        if (!HeaderBuilder.survivesPax(path.bytes())) {
            return header.name(path.bytes());
        }
        header.records.put(Pax.SPARSE_NAME, path.bytes());
        ByteString standIn = SPARSE_FOLDER.concat(path.names().getLast().bytes());
        return header.name(standIn.substring(0, Math.min(standIn.size(), TarField.NAME.length())));
    }

    private void begin(HeaderBuilder header, Metadata metadata, long contentBytes) throws IOException {
        endContent();
        if (comment != null) {
            header.records.put(Pax.COMMENT, comment);
            comment = null;
        }
        header.metadata(metadata).size(contentBytes).writeTo(out);
        contentEnd = out.getByteCount() + contentBytes;
    }

    private void endContent() throws IOException {
        if (out.getByteCount() != contentEnd) {
            throw new IllegalStateException("An entry's content does not have the size in its header.");
        }
        out.write(new byte[TarHeader.padding(contentEnd)]);
    }

    private static byte[] line(long number) {
        return (number + "\n").getBytes(US_ASCII);
    }
}
