package dev.coffer.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.scratch.Spool;
import dev.coffer.tree.ContentWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.StringTokenizer;

/** Where the stored bytes of one sparse file belong. The map comes before them, and may be too long for memory. */
final class SparseMap implements AutoCloseable {
    private static final int NUMBER_BYTES = 12;
    private static final int SLOT_BYTES = 2 * NUMBER_BYTES;
    private static final int HEADER_SLOTS = 4;
    private static final int EXTENSION_SLOTS = 21;
    private static final int GNU_SLOTS_AT = 386;
    private static final int STAR_SLOTS_AT = 356;
    private static final int STAR_CONTINUES_AT = 355;
    private static final TarField GNU_REAL_SIZE = new TarField(483, NUMBER_BYTES);
    private static final TarField STAR_REAL_SIZE = new TarField(452, NUMBER_BYTES);
    private static final int MAX_LINE_BYTES = 20;

    private final TarInput input;
    private final Spool regions;
    private long count;
    private long end;
    private long dataBytes;
    private long fileSize;

    SparseMap(TarInput input, Spool regions) {
        this.input = input;
        this.regions = regions;
    }

    static boolean isSparse(FullHeader header) {
        return header.block().type() == TarType.SPARSE_FILE
                || header.records().all().keySet().stream()
                        .anyMatch(keyword -> keyword.startsWith(Pax.SPARSE) && !keyword.equals(Pax.SPARSE_NAME));
    }

    /** Reads the map in any of its spellings, up to the file's first stored byte. Returns the size with the holes. */
    long read(FullHeader header) throws IOException {
        long storedBytes = header.storedBytes();
        if (header.block().type() == TarType.SPARSE_FILE) {
            readFromBlocks(header.block());
            fileSize = header.number(Pax.STAR_REAL_SIZE, header.block().isGnu() ? GNU_REAL_SIZE : STAR_REAL_SIZE);
        } else {
            long version = header.number(Pax.SPARSE_MAJOR).orElse(0L);
            if (version > 1) {
                throw new InvalidInputException("Its sparse format, " + version + ", is not known. Use 1.0.");
            }
            if (version == 1) {
                storedBytes -= readFromContent(storedBytes);
            } else {
                header.records().get(Pax.SPARSE_MAP).ifPresent(this::readFromList);
            }
            fileSize = header.number(Pax.SPARSE_REAL_SIZE)
                    .or(() -> header.number(Pax.SPARSE_SIZE))
                    .orElse(end);
        }
        if (dataBytes != storedBytes || end > fileSize) {
            throw input.damaged("a sparse map does not agree with its file's size");
        }
        return fileSize;
    }

    long dataBytes() {
        return dataBytes;
    }

    void copyTo(ContentWriter content) throws IOException {
        long position = 0;
        for (Iterator<byte[]> items = regions.items(); items.hasNext(); ) {
            ByteBuffer item = ByteBuffer.wrap(items.next());
            Region region = new Region(item.getLong(), item.getLong());
            content.writeHole(region.offset() - position);
            input.copy(region.length(), content);
            position = region.end();
        }
        content.writeHole(fileSize - position);
    }

    @Override
    public void close() {
        regions.close();
    }

    private void readFromBlocks(TarHeader header) throws IOException {
        boolean continues;
        if (header.isGnu()) {
            readSlots(header, GNU_SLOTS_AT, HEADER_SLOTS);
            continues = header.sparseMapContinues();
        } else if (!header.isSet(TarField.PREFIX.at()) && header.isSet(STAR_SLOTS_AT)) {
            readSlots(header, STAR_SLOTS_AT, HEADER_SLOTS);
            continues = header.isSet(STAR_CONTINUES_AT);
        } else {
            // Later versions of star need the header's room for the prefix.
            continues = true;
        }
        while (continues) {
            byte[] extension = input.read(TarHeader.BYTES);
            readSlots(new TarHeader(extension), 0, EXTENSION_SLOTS);
            continues = TarHeader.sparseMapContinuesAfter(extension);
        }
    }

    private void readSlots(TarHeader block, int first, int slots) {
        for (int at = first; at < first + slots * SLOT_BYTES && block.isSet(at + NUMBER_BYTES); at += SLOT_BYTES) {
            add(
                    block.number(new TarField(at, NUMBER_BYTES)),
                    block.number(new TarField(at + NUMBER_BYTES, NUMBER_BYTES)));
        }
    }

    private void readFromList(ByteString list) {
        StringTokenizer numbers = new StringTokenizer(list.toString(ISO_8859_1), ",");
        while (numbers.hasMoreTokens()) {
            add(
                    Pax.parseNumber(numbers.nextToken()),
                    Pax.parseNumber(numbers.hasMoreTokens() ? numbers.nextToken() : ""));
        }
    }

    /** Returns the bytes that the map took. */
    private long readFromContent(long storedBytes) throws IOException {
        long start = input.position();
        long announced = readLine();
        checkCount(announced);
        while (count < announced && input.position() - start < storedBytes) {
            add(readLine(), readLine());
        }
        if (count != announced) {
            throw malformed();
        }
        input.skipToBlock();
        return input.position() - start;
    }

    private long readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        for (byte next = input.readByte(); next != '\n'; next = input.readByte()) {
            if (line.append((char) next).length() > MAX_LINE_BYTES) {
                throw malformed();
            }
        }
        return Pax.parseNumber(line.toString());
    }

    private void add(long offset, long length) {
        if (offset < end || length < 0) {
            throw malformed();
        }
        checkCount(++count);
        regions.append(ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(offset)
                .putLong(length)
                .array());
        end = offset + length;
        dataBytes += length;
    }

    private static void checkCount(long regionCount) {
        TarLimits.check("a sparse file", regionCount, TarLimits.MAX_SPARSE_REGIONS, "stretches of data");
    }

    private IncompleteInputException malformed() {
        return input.damaged("a sparse map is malformed or out of order");
    }
}
