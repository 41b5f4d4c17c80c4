package dev.coffer.coordination;

import java.time.Duration;

/** Whether a server has its repository to itself. */
public sealed interface Sharing {
    Sharing ALONE = new Alone(false);

    /** A server that writes alone. It leaves a repository to the cluster that has it, unless it is told otherwise. */
    record Alone(boolean displacesCluster) implements Sharing {}

    /**
     * One node of a cluster.
     *
     * @param url where the other nodes reach it
     * @param lease how long it may be silent before they go on without it
     */
    record Node(Board board, String name, String url, Duration lease) implements Sharing {}
}
