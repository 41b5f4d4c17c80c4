package dev.coffer.server.drill;

import dev.coffer.chunk.ReadAhead;
import dev.coffer.crypto.Sha256;
import dev.coffer.error.DamagedException;
import dev.coffer.progress.Progress;
import dev.coffer.repository.ChunkReader;
import dev.coffer.restore.ContentStream;
import dev.coffer.scratch.Lookahead;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Body;
import dev.coffer.tree.Located;
import dev.coffer.tree.Piece;
import dev.coffer.tree.PieceCursor;
import dev.coffer.tree.Selection;
import dev.coffer.tree.Span;
import dev.coffer.tree.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads all of a snapshot from the store. The reader checks each chunk against its id. */
final class ReadBack {
    private static final int BUFFER_BYTES = 256 << 10;

    private ReadBack() {}

    /** Throws a {@link DamagedException} unless all is there and right. */
    static void run(ChunkReader reader, Snapshot snapshot, Progress progress) {
        Tree tree = new Tree(reader, snapshot.root());
        progress.count("totalBytes", snapshot.size());
        Snapshot.StreamInfo stream = snapshot.stream();
        if (stream == null) {
            readTree(reader, tree, progress);
        } else if (!sha256(reader, onlyFile(tree), progress).equals(stream.sha256())) {
            throw new DamagedException("Its content does not have the SHA-256 that it had at the backup.");
        }
    }

    /** The content of a snapshot that arrived as a stream. */
    static Span onlyFile(Tree tree) {
        Iterator<Located> entries = tree.walk(Selection.ALL);
        while (entries.hasNext()) {
            if (entries.next().entry().body() instanceof Body.RegularFile file) {
                return file.content();
            }
        }
        throw new DamagedException("Its file is not in its tree.");
    }

    private static String sha256(ChunkReader reader, Span content, Progress progress) {
        MessageDigest digest = Sha256.start();
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream in = new ContentStream(reader, List.of(content))) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                progress.throwIfCancelled();
                digest.update(buffer, 0, count);
                progress.count("bytes", count);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        progress.count("files", 1);
        return HexFormat.of().formatHex(digest.digest());
    }

    private static void readTree(ChunkReader reader, Tree tree, Progress progress) {
        Iterator<Located> entries = tree.walk(Selection.ALL);
        Iterator<Piece> plan = new Lookahead<>() {
            private Iterator<Piece> ofFile = Collections.emptyIterator();

            @Override
            protected @Nullable Piece find() {
                while (!ofFile.hasNext() && entries.hasNext()) {
                    progress.throwIfCancelled();
                    Body body = entries.next().entry().body();
                    progress.count(body instanceof Body.Directory ? "directories" : "files", 1);
                    if (body instanceof Body.RegularFile(Span content)) {
                        ofFile = new PieceCursor(reader, content, 0, content.length());
                    }
                }
                return ofFile.hasNext() ? ofFile.next() : null;
            }
        };
        try (ReadAhead<Piece> pieces = reader.readAhead(plan, piece -> Optional.ofNullable(piece.chunk()))) {
            while (pieces.hasNext()) {
                progress.throwIfCancelled();
                progress.count("bytes", pieces.next().planned().length());
            }
        }
    }
}
