package dev.coffer.server.setup;

/** How callers reach the server and prove who they are, besides tokens. */
public record AccessSettings() {}
