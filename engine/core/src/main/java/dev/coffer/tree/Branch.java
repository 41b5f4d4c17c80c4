package dev.coffer.tree;

import dev.coffer.chunk.ChunkId;
import dev.coffer.encoding.FieldWriter;
import dev.coffer.encoding.Fields;
import dev.coffer.error.DamagedException;
import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;

/** A page of a large directory, and the first name under it. */
public record Branch(EntryName firstName, ChunkId page) {
    private static final int FIRST_NAME = 1;
    private static final int PAGE = 2;

    static Branch decode(Fields fields) {
        try {
            return new Branch(new EntryName(fields.bytes(FIRST_NAME)), ChunkId.decode(fields.bytes(PAGE)));
        } catch (InvalidInputException | LimitException e) {
            throw new DamagedException("A stored branch is not valid. " + e.getMessage(), e);
        }
    }

    byte[] encode() {
        return new FieldWriter()
                .bytes(FIRST_NAME, firstName.bytes())
                .bytes(PAGE, page.bytes())
                .toBytes();
    }
}
