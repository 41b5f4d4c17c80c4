package dev.coffer.server.status;

/** An event: a {@link FindingSource} may have another answer for any job. */
public record FindingsChanged() {}
