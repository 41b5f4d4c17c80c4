package dev.coffer.backup;

import dev.coffer.archive.Sniffed;
import dev.coffer.compression.Compression;
import dev.coffer.crypto.Sha256;
import dev.coffer.dump.DumpFormat;
import dev.coffer.dump.DumpInspector;
import dev.coffer.dump.Expect;
import dev.coffer.dump.Inspection;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.EntryName;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.io.input.TeeInputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * How to take in a stream that is to become one file.
 *
 * @param decompress whether to undo the stream's compression, if it has one
 */
public record StreamIntake(Expect expect, boolean decompress, boolean allowEmpty) {
    /**
     * A stream that arrived whole.
     *
     * @param undone the compression that was taken off
     * @param inspection of what was kept
     */
    public record Received(
            long size, String sha256, @Nullable Compression undone, Inspection inspection) {
        public List<String> evidence() {
            List<String> evidence = new ArrayList<>();
            if (undone != null || inspection.compression() != null) {
                evidence.add("compression");
            }
            if (inspection.format() != null) {
                evidence.add("ending");
            }
            return evidence;
        }

        public Snapshot.StreamInfo named(EntryName name) {
            DumpFormat format = inspection.format();
            return new Snapshot.StreamInfo(
                    undone == null ? name : withoutCompressionSuffix(name),
                    sha256,
                    format == null ? null : format.label());
        }
    }

    /**
     * Copies the stream to its end.
     *
     * @throws IncompleteInputException if it was empty, broke off, or was not what is expected
     */
    public Received copy(InputStream stream, OutputStream destination) throws IOException {
        if (!decompress) {
            return copy(stream, null, destination);
        }
        Sniffed sniffed = Sniffed.of(stream);
        Compression compression = sniffed.compression();
        if (compression == null) {
            return copy(sniffed.whole(), null, destination);
        }
        try (InputStream decoded = compression.decode(sniffed.whole())) {
            return copy(decoded, compression, destination);
        }
    }

    public static EntryName withoutCompressionSuffix(EntryName name) {
        return EntryName.of(name.toString()
                .replaceFirst("(?<=[^.])\\.(gz|zst|zstd|xz|bz2)\\z", "")
                .replaceFirst("(?<=[^.])\\.(tgz|tzst|txz|tbz|tbz2)\\z", ".tar"));
    }

    private Received copy(InputStream content, @Nullable Compression undone, OutputStream destination)
            throws IOException {
        MessageDigest sha256 = Sha256.start();
        CountingOutputStream counted = new CountingOutputStream(new DigestOutputStream(destination, sha256));
        Inspection inspection = DumpInspector.inspect(new TeeInputStream(content, counted), expect);
        if (inspection.empty() && !allowEmpty) {
            throw new IncompleteInputException(
                    "The upload is empty, so the program that should have written it has probably failed. If it is meant to be empty, add allowEmpty=true.");
        }
        return new Received(counted.getByteCount(), HexFormat.of().formatHex(sha256.digest()), undone, inspection);
    }
}
