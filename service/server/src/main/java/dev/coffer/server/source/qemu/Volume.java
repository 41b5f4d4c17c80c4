package dev.coffer.server.source.qemu;

/** What takes the writes of an NBD connection. One thread calls it. A failure ends the connection. */
interface Volume {
    /** QEMU copies in multiples of this, but for the end of the disk. Each offset is one. */
    int CLUSTER_BYTES = 64 << 10;

    void write(long offset, byte[] bytes);

    void writeZeros(long offset, long length);
}
