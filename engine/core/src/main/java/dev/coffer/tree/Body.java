package dev.coffer.tree;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.ChunkId;
import org.jspecify.annotations.Nullable;

/** What an entry is, with what only that type has. */
public sealed interface Body {
    /** A file with content. */
    record RegularFile(Span content) implements Body {}

    /** A directory, which has no page if it is empty. */
    record Directory(@Nullable ChunkId page, Totals totals) implements Body {
        public static final Directory EMPTY = new Directory(null, Totals.NONE);
    }

    /** A symbolic link. Its target is never followed. */
    record Symlink(ByteString target) implements Body {}

    /** A named pipe. */
    record Fifo() implements Body {}

    /** The name of a UNIX socket. */
    record UnixSocket() implements Body {}

    /** A block or character device. */
    record Device(boolean block, long major, long minor) implements Body {}
}
