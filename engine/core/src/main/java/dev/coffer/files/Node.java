package dev.coffer.files;

import com.google.protobuf.ByteString;
import dev.coffer.tree.Metadata;
import java.time.Instant;
import java.util.List;

/** An open inode of any type. It stays the same inode whatever becomes of its name. Close it after its last use by any thread. */
public interface Node extends AutoCloseable {
    /** For {@link #setOwner}: leaves that number as it is. */
    long SAME_OWNER = -1;

    Status status() throws FileException;

    /**
     * The extended attributes that this process may see; none if the file system has no such thing.
     *
     * @throws LimitException if they are more than an entry can hold
     */
    List<Metadata.Xattr> xattrs() throws FileException;

    boolean hasXattr(ByteString name) throws FileException;

    void setXattr(Metadata.Xattr xattr) throws FileException;

    void removeXattr(ByteString name) throws FileException;

    /** Clears setuid, setgid and capabilities. */
    void setOwner(long user, long group) throws FileException;

    /** Not for symbolic links. */
    void setMode(int mode) throws FileException;

    /** A time that the file system cannot hold becomes the nearest that it can. */
    void setModified(Instant time) throws FileException;

    /** Does nothing the second time. */
    @Override
    void close();
}
