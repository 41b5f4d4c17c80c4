package dev.coffer.archive;

import dev.coffer.tree.Body;
import dev.coffer.tree.EntryPath;
import dev.coffer.tree.Metadata;

/** One member of a tar, with all that its headers say. */
public sealed interface TarEntry {
    EntryPath path();

    Metadata metadata();

    /** A file whose content follows. Its size counts the holes. */
    record WithContent(EntryPath path, Metadata metadata, long size, boolean sparse) implements TarEntry {}

    /** Another name for an earlier member. */
    record HardLink(EntryPath path, Metadata metadata, EntryPath target) implements TarEntry {}

    /** A directory, symbolic link, FIFO or device. */
    record WithoutContent(EntryPath path, Metadata metadata, Body body) implements TarEntry {}
}
