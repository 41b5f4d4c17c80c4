package dev.coffer.wire;

import com.google.protobuf.ByteString;
import dev.coffer.chunk.AnchorHasher;
import dev.coffer.chunk.ChunkId;
import dev.coffer.chunk.ChunkKind;
import dev.coffer.encoding.FieldWriter;
import dev.coffer.encoding.Fields;
import dev.coffer.error.InvalidInputException;

/**
 * One item of a batch: a chunk, the name of one, or why one cannot be had. What it does not need is empty.
 *
 * @param place where a data chunk lies, which helps the server to find its earlier version
 * @param problem problem details in JSON, for a failure that comes after a reply has begun
 */
public record Parcel(
        ChunkKind kind, ByteString name, ByteString content, AnchorHasher.Place place, ByteString problem) {
    private static final AnchorHasher.Place NOWHERE = new AnchorHasher.Place(ByteString.EMPTY, false, false);
    private static final int KIND = 1;
    private static final int NAME = 2;
    private static final int CONTENT = 3;
    private static final int PATH = 4;
    private static final int STARTS_FILE = 5;
    private static final int ENDS_FILE = 6;
    private static final int PROBLEM = 7;

    public static Parcel naming(ChunkKind kind, ChunkId id) {
        return new Parcel(kind, ByteString.copyFrom(id.bytes()), ByteString.EMPTY, NOWHERE, ByteString.EMPTY);
    }

    public static Parcel of(ChunkKind kind, ByteString content) {
        return new Parcel(kind, ByteString.EMPTY, content, NOWHERE, ByteString.EMPTY);
    }

    public static Parcel ofProblem(byte[] json) {
        return new Parcel(ChunkKind.DATA, ByteString.EMPTY, ByteString.EMPTY, NOWHERE, ByteString.copyFrom(json));
    }

    public Parcel named(ChunkId id) {
        return new Parcel(kind, ByteString.copyFrom(id.bytes()), content, place, problem);
    }

    public Parcel at(AnchorHasher.Place inFile) {
        return new Parcel(kind, name, content, inFile, problem);
    }

    public ChunkId id() {
        if (name.size() != ChunkId.BYTES) {
            throw new InvalidInputException(
                    "A chunk's name has %d bytes, not %d.".formatted(ChunkId.BYTES, name.size()));
        }
        return ChunkId.decode(name);
    }

    static Parcel decode(Fields fields) {
        return new Parcel(
                fields.integer(KIND, 0, 1) == ChunkKind.PAGE.code() ? ChunkKind.PAGE : ChunkKind.DATA,
                fields.bytes(NAME),
                fields.bytes(CONTENT),
                new AnchorHasher.Place(
                        fields.bytes(PATH), fields.number(STARTS_FILE) != 0, fields.number(ENDS_FILE) != 0),
                fields.bytes(PROBLEM));
    }

    byte[] encode() {
        return new FieldWriter()
                .number(KIND, kind.code())
                .bytes(NAME, name)
                .bytes(PATH, place.path())
                .number(STARTS_FILE, place.startsFile() ? 1 : 0)
                .number(ENDS_FILE, place.endsFile() ? 1 : 0)
                .bytes(PROBLEM, problem)
                .bytes(CONTENT, content)
                .toBytes();
    }
}
