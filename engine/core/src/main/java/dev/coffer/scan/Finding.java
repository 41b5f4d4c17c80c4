package dev.coffer.scan;

import com.google.protobuf.ByteString;
import dev.coffer.files.Status;
import dev.coffer.tree.Body;
import dev.coffer.tree.Metadata;
import java.time.Instant;

/** What a first look at a name has shown. */
sealed interface Finding {
    /** It is left out, and the report says why. */
    record Nothing() implements Finding {}

    /** All is known, and nothing needs storing. */
    record Complete(Status status, Metadata metadata, Body body) implements Finding {}

    /** A small file, which stayed the same while it was read. */
    record Loaded(Status status, Metadata metadata, Instant readAt, ByteString content) implements Finding {}

    /** A file that is large, has holes or is changing. */
    record Unread(Status status) implements Finding {}

    /** The memory that this holds, beyond what every finding does. */
    default long bytes() {
        return switch (this) {
            case Complete complete -> bytesOf(complete.metadata());
            case Loaded loaded -> bytesOf(loaded.metadata()) + loaded.content().size();
            default -> 0;
        };
    }

    private static long bytesOf(Metadata metadata) {
        long bytes = 0;
        for (Metadata.Xattr xattr : metadata.xattrs()) {
            bytes += xattr.name().size() + xattr.value().size();
        }
        return bytes;
    }
}
