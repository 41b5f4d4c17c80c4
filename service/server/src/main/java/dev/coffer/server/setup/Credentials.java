package dev.coffer.server.setup;

/**
 * The two secrets that a server starts with.
 *
 * @param firstStart whether the repository is made with this passphrase now
 */
public record Credentials(Secret passphrase, Secret adminToken, boolean firstStart) {}
