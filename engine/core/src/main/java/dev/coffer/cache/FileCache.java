package dev.coffer.cache;

import com.google.protobuf.ByteString;
import java.util.Optional;

/**
 * What one job's files held when they were last read, for one run. A row is a hint: the data that it names may be gone,
 * or never have been committed. Safe for many threads.
 */
public interface FileCache {
    /** The rows of one folder. */
    interface Shelf {
        /** Says that most of its rows will be asked for. What is put after this may not be found. */
        default void expectMany() {}

        /** The value, if it was put with the same signature. Finding it keeps the row alive. */
        Optional<byte[]> find(ByteString name, byte[] signature);

        /** The name and signature are kept only as keyed hashes. The value is kept as it is. */
        void put(ByteString name, byte[] signature, byte[] value);
    }

    Shelf shelf(ByteString folder);

    /** Says that the run has looked at every file. Now and then this drops the rows that no run has used of late. */
    void finishRun();

    /** Drops all of the job's rows. */
    void clear();
}
