package dev.coffer.server.setup;

/** The two secrets that a server starts with. */
public record Credentials(Secret passphrase, Secret adminToken) {}
