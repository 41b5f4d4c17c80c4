package dev.coffer.chunk;

import com.google.protobuf.ByteString;
import dev.coffer.crypto.KeyedHash;
import dev.coffer.crypto.Keyring;
import dev.coffer.encoding.RandomId;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Makes the anchors of one job's chunks. Cuts follow content, so a changed chunk keeps one of them as a rule. */
public final class AnchorHasher {
    private static final int TEXT_BYTES = 128;
    private static final byte HEAD = 0;
    private static final byte TAIL = 1;
    private static final byte FILE_START = 2;
    private static final byte FILE_END = 3;

    /** Where a chunk lies. A file's own ends are not cuts, and many files begin alike: there the path tells more. */
    public record Place(ByteString path, boolean startsFile, boolean endsFile) {}

    private final KeyedHash hash;
    private final byte[] job;

    public AnchorHasher(Keyring keyring, RandomId job) {
        this.hash = keyring.hashFor("coffer anchor");
        this.job = job.bytes();
    }

    public List<Anchor> anchors(byte[] chunk, Place place) {
        int length = Math.min(TEXT_BYTES, chunk.length);
        return List.of(
                place.startsFile()
                        ? anchor(FILE_START, place.path().toByteArray())
                        : anchor(HEAD, Arrays.copyOf(chunk, length)),
                place.endsFile()
                        ? anchor(FILE_END, place.path().toByteArray())
                        : anchor(TAIL, Arrays.copyOfRange(chunk, chunk.length - length, chunk.length)));
    }

    private Anchor anchor(byte side, byte[] text) {
        return new Anchor(ByteBuffer.wrap(hash.of(job, new byte[] {side}, text)).getLong());
    }
}
