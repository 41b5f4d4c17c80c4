package dev.coffer.archive;

import dev.coffer.error.IncompleteInputException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Goes from header to header through one tar or several joined ones, to the very end of the input. */
final class TarHeaders {
    private final TarInput input;
    private long archiveStart;

    TarHeaders(TarInput input) {
        this.input = input;
    }

    /** The header at the input's position; null where an archive ends. */
    @Nullable
    TarHeader next() throws IOException {
        if (input.position() == 0) {
            checkOpening(input.peekBlock());
        }
        byte[] block = input.read(TarHeader.BYTES);
        if (TarHeader.isZeros(block)) {
            if (!TarHeader.isZeros(input.read(TarHeader.BYTES))) {
                throw input.damaged("a block of zeros stands where a header should be");
            }
            return null;
        }
        TarHeader header = new TarHeader(block);
        if (!header.isValid()) {
            throw input.damaged("a header fails its checksum or has no valid size");
        }
        return header;
    }

    /** Passes what fills an archive's last record. Anything else may be entries, so it is never ignored. */
    boolean anotherArchiveFollows() throws IOException {
        // Ant and some old programs fill the last record with what the one before it held.
        int restOfRecord = Math.floorMod(archiveStart - input.position(), TarHeader.RECORD_BYTES);
        long recordEnd = input.position() + restOfRecord;
        if (input.position() - archiveStart > TarHeader.RECORD_BYTES && input.repeatsLastRecord(restOfRecord)) {
            input.skip(restOfRecord);
        }
        byte[] block = input.peekBlock();
        while (block.length > 0 && (TarHeader.isZeros(block) || (input.position() < recordEnd && isNameless(block)))) {
            input.skip(block.length);
            block = input.peekBlock();
        }
        if (block.length > 0 && !TarHeader.opens(block)) {
            throw input.damaged("other data follows its end");
        }
        archiveStart = input.position();
        return block.length > 0;
    }

    /** AIX leaves scraps of its memory in the last record. Without a name or a magic they are no entry. */
    private static boolean isNameless(byte[] block) {
        return block[0] == 0 && !TarHeader.opens(block);
    }

    private static void checkOpening(byte[] block) {
        if (block.length == 0) {
            throw new IncompleteInputException("The upload is empty, and even a tar without entries is not."
                    + " Probably tar died at its start: check its error output and exit status.");
        }
        if (!TarHeader.isZeros(block) && !TarHeader.opens(block)) {
            throw new IncompleteInputException("The input does not begin like a tar, plain or compressed with gzip,"
                    + " zstd, xz or bzip2. To store it as one file, leave out unpack=true.");
        }
    }
}
