package dev.coffer.encoding;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.UnsafeByteOperations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Writes tagged fields in the wire format of Protocol Buffers. Zero and empty are left out. */
public final class FieldWriter {
    private static final int BUFFER_BYTES = 128;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(BUFFER_BYTES);
    private final CodedOutputStream out = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);

    public FieldWriter number(int tag, long value) {
        try {
            if (value != 0) {
                out.writeUInt64(tag, value);
            }
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public FieldWriter signed(int tag, long value) {
        return number(tag, CodedOutputStream.encodeZigZag64(value));
    }

    public FieldWriter bytes(int tag, ByteString value) {
        try {
            if (!value.isEmpty()) {
                out.writeBytes(tag, value);
            }
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public FieldWriter bytes(int tag, byte[] value) {
        return bytes(tag, UnsafeByteOperations.unsafeWrap(value));
    }

    public int size() {
        return out.getTotalBytesWritten();
    }

    public byte[] toBytes() {
        try {
            out.flush();
            return bytes.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
