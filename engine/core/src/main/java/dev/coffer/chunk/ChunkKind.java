package dev.coffer.chunk;

/** Part of a chunk's id, so that a file's content can never pass for a page of a tree. */
public enum ChunkKind {
    DATA(0),
    PAGE(1);

    private final int code;

    ChunkKind(int code) {
        this.code = code;
    }

    public byte code() {
        return (byte) code;
    }
}
