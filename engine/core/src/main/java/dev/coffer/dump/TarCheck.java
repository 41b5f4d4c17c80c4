package dev.coffer.dump;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coffer.archive.TarHeader;
import dev.coffer.archive.TarType;
import dev.coffer.error.IncompleteInputException;
import java.io.IOException;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Walks a tar from header to header, up to its two zero blocks. Libraries take a cut at a header for the end. */
final class TarCheck {
    /** A pax record is its own length, a space, and {@code key=value} with a line feed. */
    private static final Pattern PAX_RECORD = Pattern.compile("(\\d{1,18}) (?:size=(\\d{1,18})\n)?");

    private static final int PAX_RECORD_PEEK_BYTES = 48;

    private final Content content;
    private DumpFormat format = DumpFormat.TAR;
    private OptionalLong paxSize = OptionalLong.empty();
    private boolean hasRestoreScript;

    TarCheck(Content content) {
        this.content = content;
    }

    DumpFormat run() throws IOException {
        if (new TarHeader(content.peek(TarHeader.BYTES)).isNamed("toc.dat")) {
            format = DumpFormat.POSTGRES_TAR;
        }
        do {
            walkArchive();
        } while (!endsWithThisRecord() && anotherArchiveFollows());
        // pg_dump ends with the script. A packed directory-format dump has toc.dat too, but may lack any file.
        return hasRestoreScript ? format : DumpFormat.TAR;
    }

    private void walkArchive() throws IOException {
        for (byte[] block = readBlock(); !TarHeader.isZeros(block); block = readBlock()) {
            TarHeader header = new TarHeader(block);
            if (!header.isValid()) {
                throw damaged("a header fails its checksum or has no valid size");
            }
            passEntry(header);
        }
        if (!TarHeader.isZeros(readBlock())) {
            throw damaged("a block of zeros stands where a header should be");
        }
    }

    private void passEntry(TarHeader header) throws IOException {
        switch (header.type()) {
            case TarType.PAX, TarType.SOLARIS_PAX -> readPaxRecords(header.size());
            // Long names and global records, which stand before the entry that a pax size is for.
            case TarType.GNU_LONG_NAME, TarType.GNU_LONG_LINK, TarType.PAX_GLOBAL -> skipPadded(header.size());
            // Hard links and folders may state a size, but have no content.
            case TarType.HARD_LINK, TarType.DIRECTORY -> paxSize = OptionalLong.empty();
            default -> {
                hasRestoreScript |= header.isNamed("restore.sql");
                boolean mapContinues = header.sparseMapContinues();
                while (mapContinues) {
                    mapContinues = TarHeader.sparseMapContinuesAfter(readBlock());
                }
                skipPadded(paxSize.orElse(header.size()));
                paxSize = OptionalLong.empty();
            }
        }
    }

    private void readPaxRecords(long size) throws IOException {
        long left = size;
        while (left > 0) {
            byte[] start = content.peek((int) Math.min(left, PAX_RECORD_PEEK_BYTES));
            Matcher record = PAX_RECORD.matcher(new String(start, ISO_8859_1));
            long length = record.lookingAt() ? Long.parseLong(record.group(1)) : 0;
            if (length == 0 || length > left) {
                // Only a size matters here, and missing one makes the next header fail.
                break;
            }
            if (record.group(2) != null) {
                paxSize = OptionalLong.of(Long.parseLong(record.group(2)));
            }
            skip(length);
            left -= length;
        }
        skip(left + TarHeader.padding(size));
    }

    /** Ant fills its last record with what the one before it held, and those stale headers are no archive. */
    private boolean endsWithThisRecord() throws IOException {
        int restOfRecord = Math.floorMod(-content.position(), TarHeader.RECORD_BYTES);
        return content.position() > TarHeader.RECORD_BYTES && content.peek(restOfRecord + 1).length == restOfRecord;
    }

    /** Passes the zeros. Other whole blocks are ignored, as tar does, but a part of one may be a cut header. */
    private boolean anotherArchiveFollows() throws IOException {
        byte[] block = content.peek(TarHeader.BYTES);
        while (block.length > 0 && TarHeader.isZeros(block)) {
            skip(block.length);
            block = content.peek(TarHeader.BYTES);
        }
        return block.length > 0 && (block.length < TarHeader.BYTES || TarHeader.opens(block));
    }

    private byte[] readBlock() throws IOException {
        byte[] block = content.peek(TarHeader.BYTES);
        skip(TarHeader.BYTES);
        return block;
    }

    private void skipPadded(long size) throws IOException {
        skip(size + TarHeader.padding(size));
    }

    private void skip(long count) throws IOException {
        if (!content.discard(count)) {
            throw Refusals.cut(
                    format, "it stops after " + content.position() + " bytes, without the two closing zero blocks");
        }
    }

    private IncompleteInputException damaged(String finding) {
        return Refusals.damaged(format, content.position(), finding);
    }
}
