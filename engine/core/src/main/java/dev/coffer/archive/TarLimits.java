package dev.coffer.archive;

import dev.coffer.error.LimitException;
import dev.coffer.tree.EntryPath;

/** What a tar may hold, beside the limits of a path and of metadata. Together they keep an entry within a page. */
public final class TarLimits {
    /** The pax headers of one entry. GNU's older sparse maps are in there. */
    public static final int MAX_PAX_BYTES = 1 << 20;

    /** The global pax records in force, which are looked through for each entry. */
    public static final int MAX_GLOBAL_PAX_BYTES = 64 << 10;

    /** A path before it is tidied, which may take {@code ./} and slashes off. */
    public static final int MAX_UNTIDY_PATH_BYTES = 2 * EntryPath.MAX_BYTES;

    public static final int MAX_LINK_TARGET_BYTES = EntryPath.MAX_BYTES;
    public static final int MAX_OWNER_NAME_BYTES = 256;
    public static final int MAX_XATTR_NAME_BYTES = 255;
    public static final int MAX_SPARSE_REGIONS = 1 << 24;

    private TarLimits() {}

    static void check(String what, long found, long allowed, String unit) {
        if (found > allowed) {
            throw new LimitException(
                    "In a tar, %s may have %d %s, and one has %d.".formatted(what, allowed, unit, found));
        }
    }

    static void checkBytes(String what, long found, long allowed) {
        check(what, found, allowed, "bytes");
    }
}
