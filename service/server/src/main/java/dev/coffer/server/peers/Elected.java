package dev.coffer.server.peers;

/** An event: this node leads from now on, and another may have done so before. */
public record Elected() {}
