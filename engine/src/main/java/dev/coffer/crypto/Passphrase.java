package dev.coffer.crypto;

import java.time.Instant;

/**
 * What a repository knows of one of its passphrases.
 *
 * @param name whose it is; empty for the one that the repository was made with
 */
public record Passphrase(KeySlot slot, String name, Instant createdAt) {}
