package dev.coffer.pack;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.coffer.error.DamagedException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Writes chunks as a script of literals and of copies from their bases, and runs such a script. zstd finds the same
 * copies with the bases as its dictionary, but takes ten times as long, since it indexes each of their bytes. For one
 * thread at a time.
 */
final class Delta {
    /** The bases are indexed once in so many bytes, and so many bytes make a key. */
    private static final int STRIDE = 2 * Long.BYTES;

    /** zstd does as well with anything shorter. */
    private static final int MIN_COPY_BYTES = 32;

    /** The longer nothing has matched, the further the search leaps. Odd leaps still meet every indexed place. */
    private static final int BYTES_FOR_A_LONGER_LEAP = 2048;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bases = {};
    private int basesLength;
    private int[] places = {};
    private int placeBits;

    private ByteBuffer steps = ByteBuffer.allocate(0);
    private int copiedUpTo;

    /**
     * Puts the script in a buffer that has room for the chunks.
     *
     * @return false if the bases save too little to be worth depending on
     */
    boolean write(List<byte[]> chunks, List<byte[]> from, ByteBuffer script) {
        join(from);
        index();
        int length = chunks.stream().mapToInt(chunk -> chunk.length).sum();
        // No step takes 12 bytes, and each but a chunk's last one makes a copy.
        int maxStepBytes = 12 * (length / MIN_COPY_BYTES + chunks.size());
        steps = steps.capacity() < maxStepBytes ? ByteBuffer.allocate(maxStepBytes) : steps.clear();
        copiedUpTo = 0;
        chunks.forEach(chunk -> write(chunk, script));
        int literalBytes = script.position();
        if (literalBytes + steps.position() + Integer.BYTES > length - length / 16) {
            return false;
        }
        script.put(steps.flip()).putInt(literalBytes);
        return true;
    }

    /** Fills the chunks, whose lengths are known. */
    void run(ByteBuffer script, List<byte[]> from, List<byte[]> chunks) {
        join(from);
        try {
            int end = script.limit() - Integer.BYTES;
            ByteBuffer literals = script.slice(0, script.getInt(end));
            ByteBuffer toDo = script.slice(literals.limit(), end - literals.limit());
            copiedUpTo = 0;
            chunks.forEach(chunk -> fill(chunk, literals, toDo));
        } catch (IndexOutOfBoundsException | BufferUnderflowException e) {
            throw new DamagedException("A delta block's steps do not fit its chunks and bases.", e);
        }
    }

    private void write(byte[] chunk, ByteBuffer literals) {
        int done = 0;
        int at = 0;
        while (at + STRIDE <= chunk.length) {
            // Most changes keep the length.
            int place = copiedUpTo + at - done;
            if (!matches(chunk, at, place)) {
                place = places[key(chunk, at)];
            }
            if (matches(chunk, at, place)) {
                int before = sharedBefore(chunk, at, place, Math.min(at - done, place));
                int differsAt = Arrays.mismatch(chunk, at, chunk.length, bases, place, basesLength);
                int after = differsAt < 0 ? chunk.length - at : differsAt;
                if (before + after >= MIN_COPY_BYTES) {
                    literals.put(chunk, done, at - before - done);
                    step(at - before - done, place - before, before + after);
                    at += after;
                    done = at;
                    continue;
                }
            }
            at += 1 + 2 * ((at - done) / BYTES_FOR_A_LONGER_LEAP);
        }
        if (done < chunk.length) {
            literals.put(chunk, done, chunk.length - done);
            step(chunk.length - done, copiedUpTo, 0);
        }
    }

    private void step(int literalBytes, int place, int copiedBytes) {
        putNumber(literalBytes);
        putNumber(CodedOutputStream.encodeZigZag32(place - copiedUpTo));
        putNumber(copiedBytes);
        copiedUpTo = place + copiedBytes;
    }

    private void fill(byte[] chunk, ByteBuffer literals, ByteBuffer toDo) {
        for (int at = 0; at < chunk.length; ) {
            int literalBytes = number(toDo);
            int place = copiedUpTo + CodedInputStream.decodeZigZag32(number(toDo));
            int copiedBytes = number(toDo);
            literals.get(chunk, at, literalBytes);
            Objects.checkFromIndexSize(place, copiedBytes, basesLength);
            System.arraycopy(bases, place, chunk, at + literalBytes, copiedBytes);
            copiedUpTo = place + copiedBytes;
            at += literalBytes + copiedBytes;
        }
    }

    private void join(List<byte[]> chunks) {
        basesLength = chunks.stream().mapToInt(chunk -> chunk.length).sum();
        if (bases.length < basesLength) {
            bases = new byte[Math.max(basesLength, Math.min(2 * basesLength, Block.MAX_BASE_BYTES))];
        }
        chunks.forEach(ByteBuffer.wrap(bases)::put);
    }

    /** What earlier blocks have left in the table would make the same input give other scripts. */
    private void index() {
        placeBits = Integer.SIZE - Integer.numberOfLeadingZeros(basesLength / STRIDE + 1);
        if (places.length < 1 << placeBits) {
            places = new int[1 << placeBits];
        }
        Arrays.fill(places, 0, 1 << placeBits, 0);
        for (int place = 0; place + STRIDE <= basesLength; place += STRIDE) {
            places[key(bases, place)] = place;
        }
    }

    private boolean matches(byte[] chunk, int at, int place) {
        return place + STRIDE <= basesLength
                && word(chunk, at) == word(bases, place)
                && word(chunk, at + Long.BYTES) == word(bases, place + Long.BYTES);
    }

    private int sharedBefore(byte[] chunk, int at, int place, int limit) {
        int shared = 0;
        while (shared < limit && chunk[at - shared - 1] == bases[place - shared - 1]) {
            shared++;
        }
        return shared;
    }

    private int key(byte[] bytes, int at) {
        long mixed = (word(bytes, at) * 0x9E37_79B9_7F4A_7C15L + word(bytes, at + Long.BYTES)) * 0xC2B2_AE3D_27D4_EB4FL;
        return (int) (mixed >>> (Long.SIZE - placeBits));
    }

    private static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    private void putNumber(int number) {
        for (; number >= 0x80; number >>>= 7) {
            steps.put((byte) (number | 0x80));
        }
        steps.put((byte) number);
    }

    private static int number(ByteBuffer in) {
        int number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            number |= (next & 0x7F) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }
}
