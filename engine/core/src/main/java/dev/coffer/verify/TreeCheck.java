package dev.coffer.verify;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkId;
import dev.coffer.progress.Progress;
import dev.coffer.repository.ChunkReader;
import dev.coffer.repository.Repository;
import dev.coffer.scratch.SpillMap;
import dev.coffer.tree.Body;
import dev.coffer.tree.Branch;
import dev.coffer.tree.Entry;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Page;
import dev.coffer.tree.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Judges trees by their chunks. A page is judged once, however many trees have it. For one thread. */
final class TreeCheck implements AutoCloseable {
    private static final ByteString WHOLE = ByteString.copyFrom(new byte[] {1});

    private final ChunkReader reader;
    private final SpillMap verdicts;
    private final Predicate<ChunkId> usable;
    private final Progress progress;

    /** {@code usable} is asked about every chunk that can be found, also in a tree that is known to be damaged. */
    TreeCheck(Repository repository, Predicate<ChunkId> usable, Progress progress) {
        this.reader = repository.newUncachedReader();
        this.verdicts = repository.scratch().newMap();
        this.usable = usable;
        this.progress = progress;
    }

    boolean isWhole(ChunkId page) {
        progress.throwIfCancelled();
        ByteString key = ByteString.copyFrom(page.bytes());
        Optional<ByteString> known = verdicts.get(key);
        if (known.isPresent()) {
            return known.get().equals(WHOLE);
        }
        boolean whole = read(page).filter(this::isWhole).isPresent();
        verdicts.put(key, whole ? WHOLE : ByteString.EMPTY);
        return whole;
    }

    /** Names each file that lacks content, and each folder that lacks entries. It enters only damaged pages. */
    void forEachDamaged(ChunkId root, Consumer<EntryPath> visitor) {
        read(root)
                .ifPresentOrElse(
                        page -> page.entries().forEach(top -> visit(EntryPath.ROOT, top.body(), visitor)),
                        () -> visitor.accept(EntryPath.ROOT));
    }

    @Override
    public void close() {
        try (reader) {
            verdicts.close();
        }
    }

    private Optional<Page> read(ChunkId id) {
        Optional<Page> page = reader.unlessLost(() -> Page.read(reader, id, 0));
        // Asked after the read, which marks a block that fails.
        return usable.test(id) ? page : Optional.empty();
    }

    private boolean isWhole(Page page) {
        boolean whole = true;
        for (Branch branch : page.branches()) {
            whole &= isWhole(branch.page());
        }
        for (Entry entry : page.entries()) {
            whole &= isWhole(entry.body());
        }
        for (Span span : page.spans()) {
            whole &= isWhole(span);
        }
        return whole;
    }

    private boolean isWhole(Body body) {
        return switch (body) {
            case Body.RegularFile file -> isWhole(file.content());
            case Body.Directory directory -> directory.page() == null || isWhole(directory.page());
            default -> true;
        };
    }

    private boolean isWhole(Span span) {
        return switch (span) {
            case Span.Zeros zeros -> true;
            case Span.Data data -> usable.test(data.id());
            case Span.Paged paged -> isWhole(paged.page());
        };
    }

    private void visit(EntryPath path, Body body, Consumer<EntryPath> visitor) {
        boolean damaged = (body instanceof Body.Directory directory && directory.page() != null)
                ? lacksEntries(path, directory.page(), visitor)
                : !isWhole(body);
        if (damaged) {
            visitor.accept(path);
        }
    }

    /** Visits the entries that are left on the way. */
    private boolean lacksEntries(EntryPath folder, ChunkId id, Consumer<EntryPath> visitor) {
        if (isWhole(id)) {
            return false;
        }
        Optional<Page> page = read(id);
        boolean lacks = page.isEmpty();
        for (Branch branch : page.map(Page::branches).orElse(List.of())) {
            lacks |= lacksEntries(folder, branch.page(), visitor);
        }
        for (Entry entry : page.map(Page::entries).orElse(List.of())) {
            visit(folder.child(entry.name()), entry.body(), visitor);
        }
        return lacks;
    }
}
