package dev.coffer.backup;

import dev.coffer.archive.Sniffed;
import dev.coffer.archive.TarEntry;
import dev.coffer.archive.TarReader;
import dev.coffer.compression.Compression;
import dev.coffer.tree.Body;
import dev.coffer.tree.ContentWriter;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes in a tar, plain or compressed, as the entries of a tree. */
public final class TarIntake {
    /**
     * A tar that arrived whole.
     *
     * @param undone the compression that was taken off
     * @param entries of any type, with each repeated name counted; 0 for a tar of nothing
     * @param hints a few sentences on what was not kept
     */
    public record Received(@Nullable Compression undone, long entries, List<String> hints) {}

    private TarIntake() {}

    /**
     * Reads the stream to its end, and leaves it open.
     *
     * @throws IncompleteInputException if it is no tar, or is cut or damaged
     * @throws InvalidInputException for an entry that no snapshot can hold; the assembler finds more when it finishes
     * @throws LimitException past a limit of {@link TarLimits} or {@link Compression}
     */
    public static Received read(InputStream stream, TreeAssembler tree) throws IOException {
        Sniffed sniffed = Sniffed.of(stream);
        Compression compression = sniffed.compression();
        if (compression == null) {
            return read(sniffed.whole(), null, tree);
        }
        try (InputStream decoded = compression.decode(sniffed.whole())) {
            return read(decoded, compression, tree);
        }
    }

    private static Received read(InputStream plain, @Nullable Compression undone, TreeAssembler tree)
            throws IOException {
        try (TarReader tar = new TarReader(plain, tree.scratch())) {
            long entries = 0;
            for (TarEntry entry = tar.next(); entry != null; entry = tar.next(), entries++) {
                if (isLeftOut(entry, tree)) {
                    continue;
                }
                switch (entry) {
                    case TarEntry.WithContent file -> addFile(file, tar, tree);
                    case TarEntry.HardLink link -> tree.addHardLink(link.path(), link.target());
                    case TarEntry.WithoutContent other -> tree.add(other.path(), other.metadata(), other.body());
                }
            }
            return new Received(undone, entries, tar.hints());
        }
    }

    /** A tar has a file's content only under its first name, so the later names go with that. */
    private static boolean isLeftOut(TarEntry entry, TreeAssembler tree) {
        return switch (entry) {
            case TarEntry.WithContent file -> tree.leavesOut(file.path(), false);
            case TarEntry.HardLink link -> tree.leavesOut(link.path(), false) || tree.leavesOut(link.target(), false);
            case TarEntry.WithoutContent other -> tree.leavesOut(other.path(), other.body() instanceof Body.Directory);
        };
    }

    private static void addFile(TarEntry.WithContent file, TarReader tar, TreeAssembler tree) throws IOException {
        if (file.size() < TreeAssembler.SMALL_FILE_BYTES && !file.sparse()) {
            tree.addSmallFile(file.path(), file.metadata(), tar.readContent());
        } else {
            ContentWriter content = tree.newContent(file.path());
            tar.copyContent(content);
            tree.add(file.path(), file.metadata(), new Body.RegularFile(content.finish()));
        }
    }
}
