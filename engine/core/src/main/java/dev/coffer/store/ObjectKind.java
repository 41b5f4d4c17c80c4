package dev.coffer.store;

import java.util.List;

/** What an object holds, which decides its folder and the letter in its header. */
public enum ObjectKind {
    DESCRIPTOR('D', "descriptor", false),
    KEY('K', "keys", false),
    PACK('P', "packs", true),
    SNAPSHOT('S', "snapshots", true),
    SETTING('T', "settings", true),
    WRITER('W', "writers", false),
    SPARE_DESCRIPTOR(DESCRIPTOR),
    SPARE_KEY(KEY),
    SPARE_PACK(PACK),
    SPARE_SNAPSHOT(SNAPSHOT),
    SPARE_SETTING(SETTING),
    SPARE_WRITER(WRITER),
    /** The warm copy of a frozen pack's table: a spare, too, in that a repository can do without it. */
    TABLE('B', "tables", true),
    /** What a start puts and deletes to try a remote store. It is no part of a repository, and is never locked. */
    PROBE('X', "tmp", false);

    /** The kinds that a repository is made of. Each has a kind of spares, which it can do without. */
    public static final List<ObjectKind> ORIGINALS = List.of(DESCRIPTOR, KEY, PACK, SNAPSHOT, SETTING, WRITER);

    private final char letter;
    private final String folder;
    private final boolean numerous;

    ObjectKind(char letter, String folder, boolean numerous) {
        this.letter = letter;
        this.folder = folder;
        this.numerous = numerous;
    }

    ObjectKind(ObjectKind original) {
        this('R', "spares/" + original.folder, original.numerous);
    }

    public boolean isSpare() {
        return this != PROBE && !ORIGINALS.contains(this);
    }

    /** The kind of the parity or copies for objects of this kind, which is not a spare one. */
    public ObjectKind spare() {
        return valueOf("SPARE_" + name());
    }

    public byte letter() {
        return (byte) letter;
    }

    public String folder() {
        return folder;
    }

    /** There is one object of such a kind, and it lies where the folder would. */
    public boolean single() {
        return this == DESCRIPTOR || this == SPARE_DESCRIPTOR;
    }

    /** Numerous objects are spread over 256 folders, since FAT32 fits only about 10,000 in one. */
    public boolean numerous() {
        return numerous;
    }
}
