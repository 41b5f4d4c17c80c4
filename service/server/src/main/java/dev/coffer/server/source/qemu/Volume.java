package dev.coffer.server.source.qemu;

/** What lies behind an NBD connection. One thread calls it. A failure ends the connection. */
interface Volume {
    byte[] read(long offset, int length);

    void write(long offset, byte[] bytes);

    void writeZeros(long offset, long length);
}
