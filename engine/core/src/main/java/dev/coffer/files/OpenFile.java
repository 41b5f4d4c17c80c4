package dev.coffer.files;

import com.google.protobuf.ByteString;
import java.util.OptionalLong;

/** A regular file that is open for reading or for writing. */
public interface OpenFile extends Node {
    /** Reads so many bytes, or fewer if the file ends. */
    byte[] read(long position, int length) throws FileException;

    /** The first position from this one on that is not in a hole. Empty if only a hole is left. */
    OptionalLong nextData(long position) throws FileException;

    /** The first position from this one on that is in a hole or past the end. It may overlook holes. */
    long nextHole(long position) throws FileException;

    /** Writing past the end leaves a hole. */
    void write(long position, ByteString bytes) throws FileException;

    void setLength(long length) throws FileException;

    void sync() throws FileException;

    /** Closes a file that was written. A network file system may tell of a failed write only now. */
    void finish() throws FileException;
}
