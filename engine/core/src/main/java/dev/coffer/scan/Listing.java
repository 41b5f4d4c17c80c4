package dev.coffer.scan;

import com.google.protobuf.ByteString;
import dev.coffer.files.Folder;
import dev.coffer.scratch.Lookahead;
import dev.coffer.scratch.Sorter;
import dev.coffer.tree.EntryName;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** An open folder of the source, with the names that are not excluded. */
record Listing(Folder folder, EntryPath path, Metadata metadata, Excludes excludes, Sorter sorter)
        implements AutoCloseable {
    private static final byte[] DIRECTORY = {1};
    private static final byte[] OTHER = {};

    /** One name. */
    record Child(EntryName name, boolean directory) {}

    void add(EntryName name, boolean directory) {
        sorter.add(name.bytes().toByteArray(), directory ? DIRECTORY : OTHER);
    }

    /** In order, and each once. */
    Lookahead<Child> children() {
        Iterator<Sorter.Row> rows = sorter.sorted();
        return new Lookahead<>() {
            private byte[] last = {};

            @Override
            protected @Nullable Child find() {
                while (rows.hasNext()) {
                    Sorter.Row row = rows.next();
                    if (!Arrays.equals(row.key, last)) {
                        last = row.key;
                        return new Child(new EntryName(ByteString.copyFrom(row.key)), row.value.length > 0);
                    }
                }
                return null;
            }
        };
    }

    @Override
    public void close() {
        folder.close();
        sorter.close();
    }
}
