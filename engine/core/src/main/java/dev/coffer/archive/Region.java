package dev.coffer.archive;

/** A stretch of a sparse file that is in the tar. What lies between them is holes. */
public record Region(long offset, long length) {
    public long end() {
        return offset + length;
    }
}
