package dev.coffer.compression;

import dev.coffer.error.CofferException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A format whose members a library decodes as streams. It tells the library's failures from those of the source. */
abstract class LibraryDecoder implements MemberDecoder {
    final CompressedInput input;
    final WindowMemory memory = WindowMemory.onHeap();

    private @Nullable InputStream member;
    private boolean sourceFailed;

    LibraryDecoder(CompressedInput input) {
        this.input = input;
    }

    /** Whether a member comes next. Consumes nothing but zeros. */
    abstract boolean findMember() throws IOException;

    /** A stream of one member's content, which reads no byte past the member. */
    abstract InputStream open(InputStream compressed) throws IOException;

    /** Says what a failure of the library means. */
    CofferException explain(Exception failure) {
        return input.damaged(String.valueOf(failure.getMessage()));
    }

    @Override
    public final boolean begin() throws IOException {
        member = null;
        return findMember();
    }

    @Override
    public final int decode(byte[] target, int offset, int length) throws IOException {
        try {
            if (member == null) {
                member = open(new Source());
            }
            return member.read(target, offset, length);
        } catch (CofferException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            if (sourceFailed) {
                throw e;
            }
            throw explain(e);
        }
    }

    @Override
    public void close() {
        member = null;
        memory.release();
    }

    /** Never reports an end, since a whole member does not read that far. */
    private final class Source extends InputStream {
        @Override
        public int read() throws IOException {
            return Byte.toUnsignedInt(waiting().get());
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (length == 0) {
                return 0;
            }
            ByteBuffer bytes = waiting();
            int count = Math.min(length, bytes.remaining());
            bytes.get(target, offset, count);
            return count;
        }

        private ByteBuffer waiting() throws IOException {
            try {
                return input.require(1);
            } catch (IOException | RuntimeException e) {
                sourceFailed = true;
                throw e;
            }
        }
    }
}
