package dev.coffer.restore;

import com.google.protobuf.ByteString;
import dev.coffer.archive.ZipDeflater;
import dev.coffer.archive.ZipWriter;
import dev.coffer.repository.ChunkReader;
import dev.coffer.scratch.Scratch;
import dev.coffer.tree.Body;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Located;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Totals;
import dev.coffer.tree.Tree;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;

/** Writes a selection as a zip, with its paths as they are in the snapshot. */
public final class ZipRestore {
    private static final String ATTRIBUTES =
            "any xattrs, ACLs, owner names and fractions of seconds; hard links become copies";

    private ZipRestore() {}

    /** Flushes {@code out} and leaves it open. After a failure, what was written has no directory. */
    public static void write(ChunkReader reader, Tree tree, Selection selection, Scratch scratch, OutputStream out)
            throws IOException {
        write(new Reading(reader, false), tree, selection, scratch, out);
    }

    /** Like {@link #write}, but with zeros for lost bytes, without lost entries, and with a last file that lists both. */
    public static void salvage(ChunkReader reader, Tree tree, Selection selection, Scratch scratch, OutputStream out)
            throws IOException {
        write(new Reading(reader, true), tree, selection, scratch, out);
    }

    private static void write(Reading reading, Tree tree, Selection selection, Scratch scratch, OutputStream out)
            throws IOException {
        LeftOut leftOut = new LeftOut();
        try (LossList losses = new LossList(scratch);
                ZipWriter zip = new ZipWriter(out, scratch);
                ArchiveFeed<Located> feed = new ArchiveFeed<>(
                        reading,
                        losses,
                        ArchiveFeed.walk(reading, tree, selection, losses),
                        Function.identity(),
                        ArchiveFeed::contentOf)) {
            var unused = feed.next(); // A zip has no entry for its top folder.
            for (Located located = feed.next(); located != null; located = feed.next()) {
                EntryPath path = located.path();
                Metadata metadata = located.entry().metadata();
                switch (located.entry().body()) {
                    case Body.Directory directory -> zip.addDirectory(path, metadata);
                    case Body.Symlink link -> zip.addSymlink(path, metadata, link.target());
                    case Body.RegularFile file ->
                        zip.addFile(path, metadata, file.content().length(), deflater -> copy(feed, deflater));
                    default -> leftOut.add(located);
                }
            }
            if (reading.salvage()) {
                zip.addFile(losses.path(), LossList.metadata(tree), losses.size(), deflater -> {
                    for (byte[] line : losses.lines()) {
                        deflater.write(ByteString.copyFrom(line));
                    }
                });
            }
            zip.finish(leftOut.tell());
        }
    }

    /** What a zip of entries with these totals lacks, as one line of ASCII. Some attributes always are among it. */
    public static Optional<String> leftOut(Totals totals) {
        StringJoiner line = new StringJoiner("; ");
        TarRestore.leftOut(totals).ifPresent(line::add);
        if (totals.nodes() > 0) {
            line.add(LeftOut.counted(totals.nodes(), "FIFO or device", "FIFOs or devices"));
        }
        return Optional.of(line.add(ATTRIBUTES).toString());
    }

    private static void copy(ArchiveFeed<Located> feed, ZipDeflater deflater) throws IOException {
        feed.takeContent((piece, chunk) -> {
            if (chunk.isEmpty()) {
                deflater.writeZeros(piece.length());
            } else {
                deflater.write(chunk);
            }
        });
    }
}
