package dev.coffer.restore;

import dev.coffer.archive.TarWriter;
import dev.coffer.repository.ChunkReader;
import dev.coffer.scratch.Scratch;
import dev.coffer.tree.Body;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import dev.coffer.tree.Piece;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Span;
import dev.coffer.tree.Totals;
import dev.coffer.tree.Tree;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** Writes a selection as a pax tar, with its paths as they are in the snapshot. */
public final class TarRestore {
    private final Reading reading;
    private final LossList losses;
    private final ArchiveFeed<TarMembers.Member> feed;
    private final TarWriter tar;
    private long positionInFile;

    private TarRestore(Reading reading, LossList losses, ArchiveFeed<TarMembers.Member> feed, TarWriter tar) {
        this.reading = reading;
        this.losses = losses;
        this.feed = feed;
        this.tar = tar;
    }

    /** Flushes {@code out} and leaves it open. After a failure, what was written has no closing blocks. */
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
        TarWriter tar = new TarWriter(out);
        try (LossList losses = new LossList(scratch);
                TarMembers members =
                        new TarMembers(ArchiveFeed.walk(reading, tree, selection, losses), selection, scratch);
                ArchiveFeed<TarMembers.Member> feed = new ArchiveFeed<>(
                        reading, losses, members, TarMembers.Member::located, TarMembers.Member::content)) {
            TarRestore restore = new TarRestore(reading, losses, feed, tar);
            for (TarMembers.Member member = feed.next(); member != null; member = feed.next()) {
                restore.add(member);
            }
            if (reading.salvage()) {
                OutputStream list = tar.addFile(losses.path(), LossList.metadata(tree), losses.size());
                for (byte[] line : losses.lines()) {
                    list.write(line);
                }
            }
        }
        tar.finish();
    }

    /** What a tar of entries with these totals lacks, as one line of ASCII. */
    public static Optional<String> leftOut(Totals totals) {
        return totals.sockets() == 0
                ? Optional.empty()
                : Optional.of(LeftOut.counted(totals.sockets(), "socket", "sockets"));
    }

    private void add(TarMembers.Member member) throws IOException {
        EntryPath path = member.located().path();
        Entry entry = member.located().entry();
        if (!member.comment().isEmpty()) {
            tar.comment(member.comment());
        }
        if (member.linkTarget() != null) {
            losses.passLink(member.located());
            tar.addHardLink(path, entry.metadata(), member.linkTarget());
        } else if (entry.body() instanceof Body.RegularFile file) {
            addFile(path, entry.metadata(), file.content());
        } else {
            tar.add(path, entry.metadata(), entry.body());
        }
    }

    private void addFile(EntryPath path, Metadata metadata, Span content) throws IOException {
        OutputStream out = DataRegions.hasHoles(reading, content)
                ? tar.addSparseFile(path, metadata, () -> new DataRegions(reading, content))
                : tar.addFile(path, metadata, content.length());
        positionInFile = 0;
        feed.takeContent((piece, chunk) -> {
            long holeBytes = DataRegions.holeBytes(piece, positionInFile, content.length());
            positionInFile += piece.length();
            PieceBytes.write(new Piece(piece.chunk(), piece.offset(), piece.length() - holeBytes), chunk, out);
        });
    }
}
