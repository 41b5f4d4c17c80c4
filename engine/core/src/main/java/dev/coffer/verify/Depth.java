package dev.coffer.verify;

/** How much data a verify reads, besides all records and pages. */
public enum Depth {
    /** Only packs that there is cause to doubt. */
    STRUCTURE,
    /** Also a share of the packs, another each time. */
    SAMPLE,
    /** Every pack. */
    FULL
}
