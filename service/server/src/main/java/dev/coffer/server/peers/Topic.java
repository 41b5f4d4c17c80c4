package dev.coffer.server.peers;

/** What a node may tell the others, each time with one id. */
public enum Topic {
    JOB_CHANGED,
    FINDINGS_CHANGED,
    /** Whatever is remembered of records is out of date. */
    REPOSITORY_CHANGED,
    TASK_ENDED,
    CANCEL_TASK,
    /** A newer request waits for this staged upload. */
    YIELD_UPLOAD,
    /** This erase has rewritten the snapshots. */
    ERASING
}
