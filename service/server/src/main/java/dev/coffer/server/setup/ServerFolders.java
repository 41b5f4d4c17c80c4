package dev.coffer.server.setup;

import dev.coffer.files.AllowedPaths;

/** The folders on the server that the operator lets jobs read, and restores write to. */
public record ServerFolders(AllowedPaths sources, AllowedPaths targets) {}
