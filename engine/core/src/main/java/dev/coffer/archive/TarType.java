package dev.coffer.archive;

/** The letters that say what a tar header stands for. */
public final class TarType {
    public static final char OLD_FILE = '\0';
    public static final char FILE = '0';
    public static final char HARD_LINK = '1';
    public static final char SYMLINK = '2';
    public static final char CHARACTER_DEVICE = '3';
    public static final char BLOCK_DEVICE = '4';
    public static final char DIRECTORY = '5';
    public static final char FIFO = '6';
    public static final char CONTIGUOUS_FILE = '7';
    public static final char PAX = 'x';
    public static final char PAX_GLOBAL = 'g';
    public static final char SPARSE_FILE = 'S';
    public static final char GNU_DUMPDIR = 'D';
    public static final char GNU_LONG_LINK = 'K';
    public static final char GNU_LONG_NAME = 'L';
    public static final char GNU_CONTINUED_FILE = 'M';
    public static final char GNU_RENAMES = 'N';
    public static final char GNU_VOLUME_LABEL = 'V';
    public static final char SOLARIS_ACL = 'A';
    public static final char SOLARIS_ATTRIBUTE = 'E';
    public static final char SOLARIS_PAX = 'X';
    public static final char STAR_INODE = 'I';

    private TarType() {}
}
