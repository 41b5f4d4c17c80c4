package dev.coffer.scan;

import com.google.protobuf.ByteString;
import dev.coffer.cache.FileCache;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkSink;
import dev.coffer.chunk.ChunkSource;
import dev.coffer.encoding.FieldWriter;
import dev.coffer.encoding.Fields;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.DamagedException;
import dev.coffer.error.StorageException;
import dev.coffer.error.UnavailableException;
import dev.coffer.files.Status;
import dev.coffer.tree.EntryCodec;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Span;
import dev.coffer.tree.Tree;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Optional;

/** Tells which files need not be read again. Safe for many threads. */
final class KnownFiles {
    /** File times come from a clock that moves in steps. A write within the same step leaves them as they were. */
    private static final Duration TICK = Duration.ofMillis(20);

    private static final Duration COARSE_TICK = Duration.ofSeconds(2);
    private static final int SIGNATURE_BYTES = 6 * Long.BYTES;
    private static final int CONTENT = 1;
    private static final int HAS_XATTRS = 2;

    /** What a file held when it was last read. */
    record Known(Span content, boolean hasXattrs) {}

    private final FileCache cache;
    private final ByteString source;
    private final ChunkSink writer;
    private final ChunkSource reader;
    private final ScanOptions options;

    KnownFiles(ScanTarget target, String source, ScanOptions options) {
        this.cache = target.cache();
        this.source = Spelling.toBytes(source + "/");
        this.writer = target.sink();
        this.reader = target.pages();
        this.options = options;
    }

    FileCache.Shelf shelf(EntryPath folder) {
        return cache.shelf(source.concat(folder.bytes()));
    }

    /** Empty if the file may have changed, or the repository has lost any of it. */
    Optional<Known> find(FileCache.Shelf shelf, EntryName name, Status status) {
        if (options.readAll()) {
            return Optional.empty();
        }
        return shelf.find(name.bytes(), signature(status))
                .map(Fields::parse)
                .map(row -> new Known(EntryCodec.decodeSpan(row.structure(CONTENT)), row.number(HAS_XATTRS) != 0))
                .filter(known -> isStored(known.content()));
    }

    /** For a file that stayed the same while it was read. */
    void remember(FileCache.Shelf shelf, EntryName name, Status status, Instant readAt, Known known) {
        Duration tick = status.changed().get(ChronoField.NANO_OF_SECOND) == 0 ? COARSE_TICK : TICK;
        if (status.changed().isBefore(readAt.minus(tick))) {
            FieldWriter row = new FieldWriter()
                    .bytes(CONTENT, EntryCodec.encode(known.content()))
                    .number(HAS_XATTRS, known.hasXattrs() ? 1 : 0);
            shelf.put(name.bytes(), signature(status), row.toBytes());
        }
    }

    /** Changes whenever the file's content or attributes do. */
    static byte[] signature(Status status, long inode) {
        Instant modified = status.modified();
        Instant changed = status.changed();
        return ByteBuffer.allocate(SIGNATURE_BYTES)
                .putLong(status.size())
                .putLong(modified.getEpochSecond())
                .putLong(modified.getNano())
                .putLong(changed.getEpochSecond())
                .putLong(changed.getNano())
                .putLong(inode)
                .array();
    }

    private byte[] signature(Status status) {
        return signature(status, options.ignoreInodes() ? 0 : status.identity().inode());
    }

    private boolean isStored(Span span) {
        return switch (span) {
            case Span.Zeros zeros -> true;
            case Span.Data data -> writer.has(data.id());
            case Span.Paged paged -> isStoredWithAllUnder(paged.page());
        };
    }

    /** A page that this backup has just put cannot be read yet. Reading the file again is right then too. */
    private boolean isStoredWithAllUnder(ChunkId page) {
        try {
            Tree.forEachChunk(reader, page, id -> {
                if (!writer.has(id)) {
                    throw new DamagedException("Chunk " + id + " is lost.");
                }
            });
            return true;
        } catch (UnavailableException e) {
            throw e;
        } catch (DamagedException | StorageException e) {
            return false;
        }
    }
}
