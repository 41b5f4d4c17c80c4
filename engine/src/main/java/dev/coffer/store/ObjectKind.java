package dev.coffer.store;

/** What an object holds, which decides its folder and the letter in its header. */
public enum ObjectKind {
    DESCRIPTOR('D', "descriptor", false),
    KEY('K', "keys", false),
    PACK('P', "packs", true),
    SNAPSHOT('S', "snapshots", true),
    SETTING('T', "settings", true),
    WRITER('W', "writers", false);

    private final char letter;
    private final String folder;
    private final boolean numerous;

    ObjectKind(char letter, String folder, boolean numerous) {
        this.letter = letter;
        this.folder = folder;
        this.numerous = numerous;
    }

    public byte letter() {
        return (byte) letter;
    }

    public String folder() {
        return folder;
    }

    /** Numerous objects are spread over 256 folders, since FAT32 fits only about 10,000 in one. */
    boolean numerous() {
        return numerous;
    }
}
