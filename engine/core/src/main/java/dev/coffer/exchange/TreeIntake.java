package dev.coffer.exchange;

import com.google.protobuf.ByteString;
import dev.coffer.backup.Backup;
import dev.coffer.cache.FileCache;
import dev.coffer.chunk.ChunkHasher;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.chunk.ChunkRef;
import dev.coffer.chunk.Chunker;
import dev.coffer.encoding.Fields;
import dev.coffer.encoding.RandomId;
import dev.coffer.error.DamagedException;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.ChunkWriter;
import dev.coffer.repository.Repository;
import dev.coffer.tree.Body;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryCodec;
import dev.coffer.tree.EntryCursor;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Located;
import dev.coffer.tree.Page;
import dev.coffer.tree.TreeWriter;
import dev.coffer.wire.Parcel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Takes a tree from a client, who has no key and names each chunk by its plain SHA-256. Pages come after all that they
 * name, and are stored with the repository's ids in place of those. Every step may be repeated. For one thread at a time.
 */
public final class TreeIntake implements AutoCloseable {
    private static final ByteString PAGE_SHELF = ByteString.copyFromUtf8("\0pages of clients");
    private static final byte[] NO_SIGNATURE = {};

    private final Repository repository;
    private final Backup backup;
    private final ChunkWriter writer;
    private final Belongings belongings;
    private final StoredPages stored;
    private final FileCache cache;

    /** For a page's name, the id that an earlier backup gave it. */
    private final FileCache.Shelf earlierPages;

    private final Outlines pages;

    /** The data that the page in hand names, so that each is looked up once. */
    private final Map<ChunkId, Optional<ChunkRef>> dataOfPage = new HashMap<>();

    private final PageCheck.Links links = new PageCheck.Links() {
        @Override
        public ChunkRef data(ChunkId name) {
            return dataOfPage.getOrDefault(name, Optional.empty()).orElseThrow(() -> notSent(name));
        }

        @Override
        public Outline page(ChunkId name) {
            return findPage(name).orElseThrow(() -> notSent(name));
        }
    };

    public TreeIntake(Repository repository, RandomId job, Backup backup) {
        this.repository = repository;
        this.backup = backup;
        writer = backup.writer();
        belongings = new Belongings(repository, job);
        cache = repository.fileCache(job);
        earlierPages = cache.shelf(PAGE_SHELF);
        stored = new StoredPages(repository, writer);
        pages = new Outlines(repository.scratch());
    }

    /** Whether the job has a chunk and, for a page, all under it. */
    public boolean has(ChunkKind kind, ChunkId name) {
        return kind == ChunkKind.DATA
                ? findData(name).isPresent()
                : findPage(name).isPresent();
    }

    /** A page that names what the job lacks is not taken. The data among that goes to {@code lacking}. */
    public void put(Parcel parcel, Consumer<ChunkId> lacking) {
        if (parcel.content().isEmpty() || parcel.content().size() > Chunker.MAX_BYTES) {
            throw new InvalidInputException("A chunk must have 1 to " + Chunker.MAX_BYTES + " bytes.");
        }
        byte[] content = parcel.content().toByteArray();
        if (parcel.kind() == ChunkKind.DATA) {
            belongings.add(new ChunkRef(writer.putData(content, parcel.place()), content.length));
        } else {
            putPage(content, lacking);
        }
    }

    /** Follows the last {@link #put} of a request. */
    public void endBatch() {
        belongings.save();
    }

    /** The tree to commit, from the client's entry for its top folder. */
    public TreeWriter.Top finish(byte[] topEntry) {
        Entry top = untrusted(() -> EntryCodec.decode(Fields.parse(topEntry)));
        if (!(top.body() instanceof Body.Directory sent)
                || !top.metadata().hardLinkGroup().isEmpty()) {
            throw new InvalidInputException("The top of a tree must be a folder.");
        }
        Body.Directory directory = new PageCheck(links).translate(sent);
        if (!backup.excluded().isEmpty()) {
            writer.finish();
            try (ChunkReader reader = repository.newReader()) {
                refuseErased(reader, EntryPath.ROOT, directory);
            }
        }
        cache.finishRun();
        return new TreeWriter.Top(top.metadata(), directory);
    }

    @Override
    public void close() {
        try (pages) {
            stored.close();
        }
    }

    private void putPage(byte[] content, Consumer<ChunkId> lacking) {
        Page page = untrusted(() -> Page.decode(content));
        List<ChunkId> under = new ArrayList<>();
        dataOfPage.clear();
        page.forEachLink(under::add, chunk -> dataOfPage.computeIfAbsent(chunk.id(), this::findData));
        List<ChunkId> absentData = dataOfPage.entrySet().stream()
                .filter(data -> data.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .toList();
        absentData.forEach(lacking);
        if (absentData.isEmpty() && under.stream().allMatch(name -> has(ChunkKind.PAGE, name))) {
            PageCheck check = new PageCheck(links);
            byte[] translated = check.translate(page).encode();
            ChunkId name = ChunkHasher.plainName(content);
            Outline outline = check.outline(writer.putPage(translated), translated.length);
            pages.put(name, outline);
            earlierPages.put(keyOf(name), NO_SIGNATURE, outline.id().bytes());
        }
    }

    private Optional<ChunkRef> findData(ChunkId name) {
        ChunkId id = repository.hasher().idOfNamed(ChunkKind.DATA, name);
        return belongings.lengthOf(id).stream()
                .filter(length -> writer.has(id))
                .mapToObj(length -> new ChunkRef(id, length))
                .findAny();
    }

    private Optional<Outline> findPage(ChunkId name) {
        return pages.find(name).or(() -> {
            Optional<Outline> earlier = earlierPages
                    .find(keyOf(name), NO_SIGNATURE)
                    .map(id -> ChunkId.read(ByteBuffer.wrap(id)))
                    .filter(id -> belongings.lengthOf(id).isPresent())
                    .flatMap(stored::findWhole);
            earlier.ifPresent(outline -> pages.put(name, outline));
            return earlier;
        });
    }

    private void refuseErased(ChunkReader reader, EntryPath folder, Body.Directory directory) {
        if (backup.excluded().mayMatchUnder(folder)) {
            new EntryCursor(reader, directory, null).forEachRemaining(entry -> {
                Located located = new Located(folder.child(entry.name()), entry);
                if (backup.excluded().matches(located)) {
                    throw new InvalidInputException(
                            "The tree has a path that an erase excludes. Leave out all that `excluded` names.");
                }
                if (entry.body() instanceof Body.Directory inner) {
                    refuseErased(reader, located.path(), inner);
                }
            });
        }
    }

    /** What does not decode is the client's fault here, and says nothing of the store. */
    private static <T> T untrusted(Supplier<T> decode) {
        try {
            return decode.get();
        } catch (DamagedException e) {
            throw new InvalidInputException("A page or entry is malformed. " + e.getMessage(), e);
        }
    }

    private static IncompleteInputException notSent(ChunkId name) {
        return new IncompleteInputException("The tree needs " + name + ", which was not sent and which the job lacks.");
    }

    private static ByteString keyOf(ChunkId id) {
        return ByteString.copyFrom(id.bytes());
    }
}
