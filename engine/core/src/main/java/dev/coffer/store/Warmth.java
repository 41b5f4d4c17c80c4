package dev.coffer.store;

/** Whether an object can be read now. One in a cold storage class must first be thawed, which takes hours. */
public enum Warmth {
    READY,
    THAWING,
    FROZEN
}
