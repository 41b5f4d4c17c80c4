package dev.coffer.tree;

/** One name in a directory. */
public record Entry(EntryName name, Metadata metadata, Body body) {}
