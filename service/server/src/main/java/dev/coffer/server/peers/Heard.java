package dev.coffer.server.peers;

import dev.coffer.encoding.RandomId;

/** An event: another node has told this one something. */
public record Heard(Topic topic, RandomId id) {}
