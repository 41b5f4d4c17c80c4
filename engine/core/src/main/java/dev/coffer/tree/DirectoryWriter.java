package dev.coffer.tree;

import dev.coffer.chunk.ChunkSink;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Writes one directory from its entries, which come in the order of their names. For one thread. */
public final class DirectoryWriter {
    private static final PageStack.Sort<Branch> BRANCHES = new PageStack.Sort<>(
            Page.BRANCH,
            Branch::encode,
            branch -> cutHash(branch.firstName()),
            (page, branches) -> new Branch(branches.getFirst().firstName(), page));

    private final PageStack<Branch> branches;
    private final PageCutter<EntryName> leaves;
    private Totals totals = Totals.NONE;
    private @Nullable EntryName lastName;

    public DirectoryWriter(ChunkSink writer) {
        PageStack<Branch> stack = new PageStack<>(writer, BRANCHES);
        branches = stack;
        leaves = new PageCutter<>(writer, Page.ENTRY, (page, names) -> stack.add(new Branch(names.getFirst(), page)));
    }

    /** A directory with this entry alone. */
    public static Body.Directory of(ChunkSink writer, Entry entry) {
        DirectoryWriter directory = new DirectoryWriter(writer);
        directory.add(entry);
        return directory.finish();
    }

    public void add(Entry entry) {
        if (lastName != null && lastName.compareTo(entry.name()) >= 0) {
            throw new IllegalArgumentException("Entries must come in the order of their names, each once.");
        }
        lastName = entry.name();
        totals = totals.plus(Totals.of(entry));
        leaves.add(entry.name(), EntryCodec.encode(entry), cutHash(entry.name()));
    }

    public Body.Directory finish() {
        leaves.cut();
        return new Body.Directory(branches.finish().map(Branch::page).orElse(null), totals);
    }

    /** Only names decide the cuts, so that they stay where they are when a file changes. */
    private static long cutHash(EntryName name) {
        CRC32C hash = new CRC32C();
        hash.update(name.bytes().toByteArray());
        return hash.getValue();
    }
}
