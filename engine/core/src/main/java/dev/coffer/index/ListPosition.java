package dev.coffer.index;

import dev.coffer.encoding.RandomId;
import dev.coffer.error.InvalidInputException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** A record's place in a list. As text it is the cursor that continues a listing after that record. */
public record ListPosition(long order, RandomId id) {
    private static final int BYTES = Long.BYTES + RandomId.BYTES;
    private static final Pattern CURSOR = Pattern.compile("[0-9a-f]{" + 2 * BYTES + "}");

    public static ListPosition parse(String cursor) {
        if (!CURSOR.matcher(cursor).matches()) {
            throw badCursor();
        }
        return read(ByteBuffer.wrap(HexFormat.of().parseHex(cursor)));
    }

    public static InvalidInputException badCursor() {
        return new InvalidInputException("The cursor is not valid. Pass the `next` of the page before, unchanged.");
    }

    static ListPosition read(ByteBuffer key) {
        return new ListPosition(~key.getLong(), new RandomId(~key.getLong(), ~key.getLong()));
    }

    /** Sorts after every record, since sequence numbers start at 1. */
    static byte[] afterAll() {
        return new ListPosition(0, new RandomId(0, 0)).bytes();
    }

    /** Inverted, so that the newest sorts first. */
    byte[] bytes() {
        return ByteBuffer.allocate(BYTES)
                .putLong(~order)
                .putLong(~id.high())
                .putLong(~id.low())
                .array();
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(bytes());
    }
}
