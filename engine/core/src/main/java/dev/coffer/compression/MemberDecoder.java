package dev.coffer.compression;

import java.io.IOException;

/** Decodes the self-contained parts of one format, which gzip calls members and zstd frames, one at a time. */
interface MemberDecoder {
    /** Starts on the member that comes next. False, with nothing consumed, if the next bytes are not one. */
    boolean begin() throws IOException;

    /**
     * Decodes up to {@code length} bytes, which is positive. May return 0. Returns -1 once the member has ended and
     * passed its checks, with the input just behind it.
     */
    int decode(byte[] target, int offset, int length) throws IOException;

    /** Frees native memory. */
    void close();
}
