package dev.coffer.archive;

/** A place in a tar header. */
record TarField(int at, int length) {
    static final TarField NAME = new TarField(0, 100);
    static final TarField MODE = new TarField(100, 8);
    static final TarField USER_NUMBER = new TarField(108, 8);
    static final TarField GROUP_NUMBER = new TarField(116, 8);
    static final TarField SIZE = new TarField(124, 12);
    static final TarField MODIFIED = new TarField(136, 12);
    static final TarField CHECKSUM = new TarField(148, 8);
    static final TarField TYPE = new TarField(156, 1);
    static final TarField LINK_TARGET = new TarField(157, 100);
    static final TarField MAGIC = new TarField(257, 8);
    static final TarField USER_NAME = new TarField(265, 32);
    static final TarField GROUP_NAME = new TarField(297, 32);
    static final TarField DEVICE_MAJOR = new TarField(329, 8);
    static final TarField DEVICE_MINOR = new TarField(337, 8);
    static final TarField PREFIX = new TarField(345, 155);

    int end() {
        return at + length;
    }

    /** The largest number that fits as octal digits and a NUL. */
    long maxOctal() {
        return (1L << (3 * (length - 1))) - 1;
    }
}
