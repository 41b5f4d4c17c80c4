package dev.coffer.archive;

import java.io.ByteArrayOutputStream;

/** Little-endian numbers and bytes in a row, of which every part of a zip is made. */
final class ZipRecord {
    /** In a field of this width, says that the number is in a Zip64 record. */
    static final int MAX_16 = 0xffff;

    static final long MAX_32 = 0xffff_ffffL;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    ZipRecord int8(long value) {
        return number(value, Byte.BYTES);
    }

    ZipRecord int16(long value) {
        return number(value, Short.BYTES);
    }

    ZipRecord int32(long value) {
        return number(value, Integer.BYTES);
    }

    ZipRecord int64(long value) {
        return number(value, Long.BYTES);
    }

    ZipRecord bytes(byte[] more) {
        bytes.writeBytes(more);
        return this;
    }

    ZipRecord extraField(int id, ZipRecord content) {
        return int16(id).int16(content.bytes.size()).bytes(content.toBytes());
    }

    byte[] toBytes() {
        return bytes.toByteArray();
    }

    private ZipRecord number(long value, int width) {
        for (int i = 0; i < width; i++) {
            bytes.write((int) (value >> (Byte.SIZE * i)));
        }
        return this;
    }
}
