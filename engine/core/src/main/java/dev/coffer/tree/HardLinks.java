package dev.coffer.tree;

import com.google.protobuf.ByteString;
import dev.coffer.crypto.Sha256;
import java.security.MessageDigest;

/** Names hard-link groups. */
public final class HardLinks {
    private static final int GROUP_BYTES = 16;

    private HardLinks() {}

    /**
     * Puts an inode's metadata in its group. The group follows from the first path and all that the inode holds. So it is
     * the same every night whatever the inode's number, and entries that differ are never in one group.
     */
    public static Metadata grouped(EntryPath firstPath, Metadata metadata, Body body) {
        MessageDigest hash = Sha256.start();
        hash.update(EntryCodec.encode(new Entry(firstPath.names().getLast(), metadata, body)));
        return metadata.withHardLinkGroup(
                ByteString.copyFrom(hash.digest(firstPath.bytes().toByteArray()), 0, GROUP_BYTES));
    }

    /**
     * For a scan, in which no path comes twice, so that the content need not tell groups apart. A client names chunks
     * differently, and gets the same groups all the same.
     */
    public static Metadata grouped(EntryPath firstPath, Metadata metadata) {
        return grouped(firstPath, metadata, new Body.RegularFile(Span.EMPTY));
    }
}
