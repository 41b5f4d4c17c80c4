package dev.coffer.tree;

import com.google.protobuf.ByteString;
import dev.coffer.error.LimitException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/**
 * What an entry of any type has. Inode numbers and ctimes are not here: they would make equal trees differ.
 *
 * @param xattrs extended attributes, ACLs among them, in the order of their names
 * @param hardLinkGroup the same for the entries of one snapshot that are one inode; else empty
 * @param madeUp whether the input had no such directory, so that a restore must not pass this off as its metadata
 */
public record Metadata(
        int mode,
        Owner user,
        Owner group,
        Instant modified,
        List<Xattr> xattrs,
        ByteString hardLinkGroup,
        boolean madeUp) {
    public static final int MODE_BITS = 07777;
    /** Room for the largest value that Linux allows and more, while an entry still fits in a page. */
    public static final int MAX_XATTR_BYTES = 96 << 10;

    private static final int XATTR_OVERHEAD_BYTES = 12;

    /** A user or group. The name is empty if it is not known. */
    public record Owner(long number, ByteString name) {
        public static final Owner UNKNOWN = new Owner(0, ByteString.EMPTY);
    }

    /** An extended attribute. */
    public record Xattr(ByteString name, ByteString value) {}

    public Metadata {
        long xattrBytes = 0;
        for (Xattr xattr : xattrs) {
            xattrBytes += (long) xattr.name().size() + xattr.value().size() + XATTR_OVERHEAD_BYTES;
        }
        if (xattrBytes > MAX_XATTR_BYTES) {
            throw new LimitException("An entry's extended attributes may have %d bytes, and these have %d."
                    .formatted(MAX_XATTR_BYTES, xattrBytes));
        }
        xattrs = xattrs.isEmpty()
                ? List.of()
                : xattrs.stream()
                        .sorted(Comparator.comparing(Xattr::name, ByteString.unsignedLexicographicalComparator()))
                        .toList();
    }

    public Metadata(int mode, Owner user, Owner group, Instant modified, List<Xattr> xattrs, ByteString hardLinkGroup) {
        this(mode, user, group, modified, xattrs, hardLinkGroup, false);
    }

    public Metadata withHardLinkGroup(ByteString linkGroup) {
        return new Metadata(mode, user, group, modified, xattrs, linkGroup);
    }

    /** For a directory that only holds what arrived. */
    public static Metadata ofMadeUpDirectory(int mode, Instant modified) {
        return new Metadata(mode, Owner.UNKNOWN, Owner.UNKNOWN, modified, List.of(), ByteString.EMPTY, true);
    }

    /** For what arrived with no metadata of its own. */
    public static Metadata of(int mode, Instant modified) {
        return new Metadata(mode, Owner.UNKNOWN, Owner.UNKNOWN, modified, List.of(), ByteString.EMPTY);
    }
}
