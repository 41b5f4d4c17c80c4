package dev.coffer.encoding;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;

/** 128 random bits: the id of a repository, object, job, snapshot or token. Any node can make one. */
public record RandomId(long high, long low) implements Comparable<RandomId> {
    public static final int BYTES = 16;
    private static final Pattern HEX = Pattern.compile("[0-9a-f]{32}");

    public static RandomId draw(RandomGenerator random) {
        return new RandomId(random.nextLong(), random.nextLong());
    }

    public static RandomId read(ByteBuffer buffer) {
        return new RandomId(buffer.getLong(), buffer.getLong());
    }

    /** Empty unless the text is exactly what {@link #toString} writes. */
    public static Optional<RandomId> parse(String text) {
        return HEX.matcher(text).matches()
                ? Optional.of(read(ByteBuffer.wrap(HexFormat.of().parseHex(text))))
                : Optional.empty();
    }

    @JsonCreator
    public static RandomId of(String hex) {
        return parse(hex).orElseThrow(() -> new IllegalArgumentException("Not an id: " + hex));
    }

    public byte[] bytes() {
        return ByteBuffer.allocate(BYTES).putLong(high).putLong(low).array();
    }

    @Override
    public int compareTo(RandomId other) {
        return Arrays.compareUnsigned(bytes(), other.bytes());
    }

    @JsonValue
    @Override
    public String toString() {
        return HexFormat.of().formatHex(bytes());
    }
}
