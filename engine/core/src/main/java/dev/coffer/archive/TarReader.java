package dev.coffer.archive;

import com.google.protobuf.ByteString;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.CofferException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import dev.coffer.scratch.Scratch;
import dev.coffer.tree.Body;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the entries of a plain tar, or of several joined ones. Input that is cut or damaged is an
 * {@link IncompleteInputException}, and input past {@link TarLimits} a {@link LimitException}. For one thread.
 */
public final class TarReader implements AutoCloseable {
    private static final int MAX_HINTS = 8;

    private final TarInput input;
    private final TarHeaders headers;
    private final Scratch scratch;
    private final Set<String> hints = new LinkedHashSet<>();
    private PaxRecords global = new PaxRecords();
    private @Nullable SparseMap sparseMap;
    private long contentEnd;

    public TarReader(InputStream tar, Scratch scratch) {
        this.input = new TarInput(tar);
        this.headers = new TarHeaders(input);
        this.scratch = scratch;
    }

    /** The next entry, once the content of the last was taken. Null when the input has ended, and was whole. */
    public @Nullable TarEntry next() throws IOException {
        close();
        while (true) {
            input.skip(contentEnd - input.position());
            input.skipToBlock();
            FullHeader header = readHeaders();
            if (header == null) {
                return null;
            }
            TarEntry entry = describeOrName(header);
            if (entry != null) {
                return entry;
            }
        }
    }

    /** The content of the current file, which is small and not sparse. */
    public byte[] readContent() throws IOException {
        return input.read(Math.toIntExact(contentEnd - input.position()));
    }

    public void copyContent(ContentWriter content) throws IOException {
        if (sparseMap == null) {
            input.copy(contentEnd - input.position(), content);
        } else {
            sparseMap.copyTo(content);
        }
    }

    /** A few sentences on what was in the tar and in none of its entries. */
    public List<String> hints() {
        return List.copyOf(hints);
    }

    /** Leaves the input open. */
    @Override
    public void close() {
        if (sparseMap != null) {
            sparseMap.close();
            sparseMap = null;
        }
    }

    private @Nullable FullHeader readHeaders() throws IOException {
        PaxRecords records = new PaxRecords();
        long paxBytes = 0;
        while (true) {
            TarHeader block = headers.next();
            if (block == null) {
                if (!records.all().isEmpty()) {
                    throw input.damaged("it ends between an extended header and its entry");
                }
                if (!headers.anotherArchiveFollows()) {
                    return null;
                }
                global = new PaxRecords();
                continue;
            }
            switch (block.type()) {
                case TarType.PAX, TarType.SOLARIS_PAX -> {
                    paxBytes += block.size();
                    TarLimits.checkBytes("a pax header", paxBytes, TarLimits.MAX_PAX_BYTES);
                    readRecords(block, records);
                }
                case TarType.PAX_GLOBAL -> {
                    readRecords(block, global);
                    TarLimits.checkBytes("a global pax header", global.bytes(), TarLimits.MAX_GLOBAL_PAX_BYTES);
                }
                case TarType.GNU_LONG_NAME -> readLongName(block, Pax.PATH, records);
                case TarType.GNU_LONG_LINK -> readLongName(block, Pax.LINK_PATH, records);
                case TarType.SOLARIS_ACL -> {
                    if (!SolarisAcl.addTo(records, readPadded(block, "an ACL", Metadata.MAX_XATTR_BYTES))) {
                        hint("ACLs of an unknown kind were not kept.");
                    }
                }
                default -> {
                    records.inherit(global);
                    return new FullHeader(block, records, input);
                }
            }
        }
    }

    private void readRecords(TarHeader block, PaxRecords records) throws IOException {
        if (!records.parse(readPadded(block, "a pax header", TarLimits.MAX_PAX_BYTES))) {
            throw input.damaged("a pax record is malformed");
        }
    }

    private void readLongName(TarHeader block, String keyword, PaxRecords records) throws IOException {
        byte[] name = readPadded(block, "a long name", TarLimits.MAX_UNTIDY_PATH_BYTES);
        // A pax record goes before a long name, whichever comes first.
        if (records.get(keyword).isEmpty()) {
            records.put(keyword, new TarHeader(name).text(new TarField(0, name.length)));
        }
    }

    private byte[] readPadded(TarHeader block, String what, int maxBytes) throws IOException {
        TarLimits.checkBytes(what, block.size(), maxBytes);
        byte[] content = input.read((int) block.size());
        input.skipToBlock();
        return content;
    }

    private @Nullable TarEntry describeOrName(FullHeader header) throws IOException {
        try {
            return describe(header);
        } catch (LimitException e) {
            throw new LimitException(refusal(header, e), e);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(refusal(header, e), e);
        }
    }

    private static String refusal(FullHeader header, CofferException cause) {
        return "The entry " + Spelling.quote(header.name()) + " is refused. " + cause.getMessage();
    }

    private @Nullable TarEntry describe(FullHeader header) throws IOException {
        char type = header.block().type();
        contentEnd = input.position() + header.storedBytes();
        if (type == TarType.GNU_CONTINUED_FILE
                || header.records().get(Pax.CONTINUED_AT).isPresent()) {
            throw new InvalidInputException(
                    "It began in another volume of a multi-volume tar. Make the tar in one piece, without -M.");
        }
        if (passesOver(type)) {
            return null;
        }
        header.records().all().keySet().stream()
                .filter(keyword -> !Pax.isAccountedFor(keyword))
                .forEach(keyword -> hint("The pax record " + Spelling.quote(keyword) + " was not kept."));
        ByteString name = header.name();
        TarLimits.checkBytes("a long name", name.size(), TarLimits.MAX_UNTIDY_PATH_BYTES);
        EntryPath path = EntryPath.parse(name);
        Metadata metadata = header.metadata();
        if (type == TarType.HARD_LINK) {
            return new TarEntry.HardLink(path, metadata, EntryPath.parse(header.linkTarget()));
        }
        Body body = bodyWithoutContent(header);
        if (body != null) {
            return new TarEntry.WithoutContent(path, metadata, body);
        }
        if (!SparseMap.isSparse(header)) {
            return new TarEntry.WithContent(path, metadata, header.storedBytes(), false);
        }
        SparseMap map = new SparseMap(input, scratch.newSpool());
        sparseMap = map;
        long size = map.read(header);
        contentEnd = input.position() + map.dataBytes();
        return new TarEntry.WithContent(path, metadata, size, true);
    }

    private boolean passesOver(char type) {
        String hint = switch (type) {
            case TarType.GNU_VOLUME_LABEL -> "The volume label was not kept.";
            case TarType.GNU_RENAMES -> "A list of files to rename was not carried out.";
            case TarType.SOLARIS_ATTRIBUTE -> "Solaris's attribute files were not kept.";
            case TarType.STAR_INODE -> "Entries with metadata alone, from star -meta, were not kept.";
            default -> null;
        };
        if (hint != null) {
            hint(hint);
        }
        return hint != null;
    }

    private @Nullable Body bodyWithoutContent(FullHeader header) {
        return switch (header.block().type()) {
            case TarType.DIRECTORY -> Body.Directory.EMPTY;
            case TarType.SYMLINK -> new Body.Symlink(header.linkTarget());
            case TarType.CHARACTER_DEVICE, TarType.BLOCK_DEVICE -> header.device();
            case TarType.FIFO -> new Body.Fifo();
            case TarType.SPARSE_FILE -> null;
            // The oldest format has no type for folders.
            case TarType.FILE, TarType.OLD_FILE, TarType.CONTIGUOUS_FILE ->
                header.name().endsWith(ByteString.copyFromUtf8("/")) ? Body.Directory.EMPTY : null;
            case TarType.GNU_DUMPDIR -> {
                hint("The tar is incremental. The snapshot has only the files in it, and not its lists of the others.");
                yield Body.Directory.EMPTY;
            }
            default -> {
                hint("Entries of an unknown type were kept as files.");
                yield null;
            }
        };
    }

    private void hint(String sentence) {
        if (hints.size() < MAX_HINTS) {
            hints.add(sentence);
        }
    }
}
