package dev.coffer.tree;

/** An entry with its whole path. The top directory's path is empty. */
public record Located(EntryPath path, Entry entry) {}
