package dev.coffer.server.drill;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coffer.archive.TarHeader;
import dev.coffer.compression.Compression;
import dev.coffer.dump.DumpFormat;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.LimitException;
import dev.coffer.repository.ChunkReader;
import dev.coffer.restore.ContentStream;
import dev.coffer.snapshot.Snapshot;
import dev.coffer.tree.Span;
import dev.coffer.tree.Tree;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stored stream that a database can load. */
record Dump(Dump.Kind kind, ChunkReader reader, Span content) {
    private static final byte[] SQLITE_MAGIC = "SQLite format 3\0".getBytes(US_ASCII);

    enum Kind {
        POSTGRES_TEXT,
        POSTGRES_CUSTOM,
        POSTGRES_TAR,
        MYSQL_TEXT,
        SQLITE_TEXT,
        SQLITE_FILE
    }

    /** Takes a dump's bytes. */
    interface Sink {
        void take(InputStream bytes) throws IOException;
    }

    static Optional<Dump> in(ChunkReader reader, Snapshot snapshot) {
        Snapshot.StreamInfo stream = snapshot.stream();
        if (stream == null) {
            return Optional.empty();
        }
        Span content = ReadBack.onlyFile(new Tree(reader, snapshot.root()));
        if (stream.format() == null) {
            return Optional.of(new Dump(Kind.SQLITE_FILE, reader, content)).filter(Dump::beginsLikeSqliteFile);
        }
        return Arrays.stream(DumpFormat.values())
                .filter(format -> format.label().equals(stream.format()))
                .findFirst()
                .map(Dump::kindOf)
                .map(kind -> new Dump(kind, reader, content));
    }

    /** Gives the bytes as the dump program wrote them: not compressed, and not changed by Windows. */
    void readInto(Sink sink) throws IOException {
        try (InputStream stored = new BufferedInputStream(new ContentStream(reader, List.of(content)))) {
            stored.mark(TarHeader.BYTES);
            Optional<Compression> compression = TarHeader.compressionOf(stored.readNBytes(TarHeader.BYTES));
            stored.reset();
            try (InputStream plain = compression.isPresent() ? compression.get().decode(stored) : stored) {
                sink.take(
                        switch (kind) {
                            case POSTGRES_TEXT, MYSQL_TEXT, SQLITE_TEXT -> WindowsText.undo(plain);
                            case POSTGRES_CUSTOM, POSTGRES_TAR, SQLITE_FILE -> plain;
                        });
            }
        }
    }

    private boolean beginsLikeSqliteFile() {
        byte[] head = new byte[SQLITE_MAGIC.length];
        try {
            readInto(bytes -> bytes.readNBytes(head, 0, head.length));
        } catch (IncompleteInputException | LimitException onlyLooksCompressed) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Arrays.equals(head, SQLITE_MAGIC);
    }

    private static @Nullable Kind kindOf(DumpFormat format) {
        return switch (format) {
            case POSTGRES, POSTGRES_CLUSTER -> Kind.POSTGRES_TEXT;
            case POSTGRES_CUSTOM -> Kind.POSTGRES_CUSTOM;
            case POSTGRES_TAR -> Kind.POSTGRES_TAR;
            case MYSQL -> Kind.MYSQL_TEXT;
            case SQLITE -> Kind.SQLITE_TEXT;
            case TAR -> null;
        };
    }
}
