package dev.coffer.server.download;

import dev.coffer.repository.ChunkReader;
import dev.coffer.restore.TarRestore;
import dev.coffer.restore.ZipRestore;
import dev.coffer.scratch.Scratch;
import dev.coffer.server.http.ResponseStream;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Totals;
import dev.coffer.tree.Tree;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** A way to send several entries as one file. */
enum Archive {
    TAR,
    ZIP;

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd-HHmmss").withZone(ZoneOffset.UTC);

    /** Checks that all of the selection exists, and sets the headers. */
    ResponseStream.Producer prepare(
            ChunkReader reader,
            Snapshot snapshot,
            Selection selection,
            boolean salvage,
            Scratch scratch,
            HttpHeaders headers) {
        Tree tree = new Tree(reader, snapshot.root());
        Totals totals = salvage ? totalsOfWhatIsLeft(reader, tree, selection) : tree.totals(selection);
        String name = snapshot.job().name() + "-" + TIME.format(snapshot.time()) + "." + this;
        Attachment.describe(headers, name, new MediaType("application", this == TAR ? "x-tar" : "zip"));
        (this == TAR ? TarRestore.leftOut(totals) : ZipRestore.leftOut(totals))
                .ifPresent(line -> headers.set("Coffer-Left-Out", line));
        snapshot.origin().partialWarning().ifPresent(warning -> headers.add("Coffer-Left-Out", warning));
        if (salvage) {
            return switch (this) {
                case TAR -> out -> TarRestore.salvage(reader, tree, selection, scratch, out);
                case ZIP -> out -> ZipRestore.salvage(reader, tree, selection, scratch, out);
            };
        }
        return switch (this) {
            case TAR -> out -> TarRestore.write(reader, tree, selection, scratch, out);
            case ZIP -> out -> ZipRestore.write(reader, tree, selection, scratch, out);
        };
    }

    static Totals totalsOfWhatIsLeft(ChunkReader reader, Tree tree, Selection selection) {
        return selection.paths().stream()
                .flatMap(
                        path -> reader.unlessLost(() -> Totals.of(tree.get(path).entry())).stream())
                .reduce(Totals.NONE, Totals::plus);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
