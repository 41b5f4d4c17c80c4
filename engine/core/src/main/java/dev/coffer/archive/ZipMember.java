package dev.coffer.archive;

import static dev.coffer.archive.ZipRecord.MAX_32;

import com.google.protobuf.ByteString;
import dev.coffer.tree.Metadata;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/**
 * The records that describe one zip entry, as in PKWARE's APPNOTE with Info-ZIP's extra fields.
 *
 * @param fileType the bits of a UNIX mode above the permissions
 * @param deflated if so, the checksum and sizes follow the content, since they are not known before it
 * @param offset of the local header
 */
record ZipMember(ByteString name, Metadata metadata, int fileType, long size, boolean deflated, long offset) {
    static final int FILE = 0100000;
    static final int DIRECTORY = 0040000;
    static final int SYMLINK = 0120000;
    static final int ZIP64_VERSION = 45;
    static final int MADE_ON_UNIX = 3 << 8 | ZIP64_VERSION;

    private static final int PLAIN_VERSION = 20;
    private static final int LOCAL_HEADER = 0x04034b50;
    private static final int DESCRIPTOR = 0x08074b50;
    private static final int CENTRAL_HEADER = 0x02014b50;
    private static final int HAS_DESCRIPTOR = 1 << 3;
    private static final int NAME_IS_UTF_8 = 1 << 11;
    private static final int STORED = 0;
    private static final int DEFLATED = 8;
    private static final int DOS_DIRECTORY = 0x10;
    private static final int ZIP64_FIELD = 0x0001;
    private static final int TIME_FIELD = 0x5455;
    private static final int TIME_IS_MTIME = 1;
    private static final int OWNER_FIELD = 0x7875;
    private static final int OWNER_FIELD_VERSION = 1;
    private static final int DOS_FIRST_YEAR = 1980;
    private static final long DOS_FIRST_SECOND =
            Instant.parse("1980-01-01T00:00:00Z").getEpochSecond();
    private static final long DOS_LAST_SECOND =
            Instant.parse("2107-12-31T23:59:58Z").getEpochSecond();

    /** Deflate may add a little, and the local header must say beforehand how wide the sizes will be. */
    private static final long ZIP64_FROM_BYTES = MAX_32 - MAX_32 / 8;

    /** The checksum counts only for content that is stored as it is. */
    byte[] localHeader(long crc) {
        ZipRecord extra = commonExtra();
        if (isLarge()) {
            extra.extraField(ZIP64_FIELD, new ZipRecord().int64(0).int64(0));
        }
        long statedSize = isLarge() ? MAX_32 : deflated ? 0 : size;
        return withCommonFields(new ZipRecord().int32(LOCAL_HEADER))
                .int32(crc)
                .int32(statedSize)
                .int32(statedSize)
                .int16(name.size())
                .int16(extra.toBytes().length)
                .bytes(name.toByteArray())
                .bytes(extra.toBytes())
                .toBytes();
    }

    byte[] descriptor(long crc, long storedSize) {
        ZipRecord record = new ZipRecord().int32(DESCRIPTOR).int32(crc);
        return (isLarge()
                        ? record.int64(storedSize).int64(size)
                        : record.int32(storedSize).int32(size))
                .toBytes();
    }

    byte[] centralHeader(long crc, long storedSize) {
        ZipRecord extra = commonExtra();
        boolean zip64 = needsZip64();
        if (zip64) {
            extra.extraField(
                    ZIP64_FIELD, new ZipRecord().int64(size).int64(storedSize).int64(offset));
        }
        return withCommonFields(new ZipRecord().int32(CENTRAL_HEADER).int16(MADE_ON_UNIX))
                .int32(crc)
                .int32(zip64 ? MAX_32 : storedSize)
                .int32(zip64 ? MAX_32 : size)
                .int16(name.size())
                .int16(extra.toBytes().length)
                .int16(0) // length of the comment
                .int16(0) // disk
                .int16(0) // internal attributes
                .int16(fileType == DIRECTORY ? DOS_DIRECTORY : 0)
                .int16(fileType | metadata.mode())
                .int32(zip64 ? MAX_32 : offset)
                .bytes(name.toByteArray())
                .bytes(extra.toBytes())
                .toBytes();
    }

    private boolean isLarge() {
        return size >= ZIP64_FROM_BYTES;
    }

    private boolean needsZip64() {
        return isLarge() || offset >= MAX_32;
    }

    private ZipRecord withCommonFields(ZipRecord record) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(
                Math.clamp(metadata.modified().getEpochSecond(), DOS_FIRST_SECOND, DOS_LAST_SECOND), 0, ZoneOffset.UTC);
        return record.int16(needsZip64() ? ZIP64_VERSION : PLAIN_VERSION)
                .int16((deflated ? HAS_DESCRIPTOR : 0) | (name.isValidUtf8() ? NAME_IS_UTF_8 : 0))
                .int16(deflated ? DEFLATED : STORED)
                .int16(time.getHour() << 11 | time.getMinute() << 5 | time.getSecond() / 2)
                .int16((time.getYear() - DOS_FIRST_YEAR) << 9 | time.getMonthValue() << 5 | time.getDayOfMonth());
    }

    private ZipRecord commonExtra() {
        // Readers tell by the DOS date whether the top bit means before 1970 or after 2038.
        long seconds = Math.clamp(metadata.modified().getEpochSecond(), Integer.MIN_VALUE, MAX_32);
        return new ZipRecord()
                .extraField(TIME_FIELD, new ZipRecord().int8(TIME_IS_MTIME).int32(seconds))
                .extraField(
                        OWNER_FIELD,
                        new ZipRecord()
                                .int8(OWNER_FIELD_VERSION)
                                .int8(Integer.BYTES)
                                .int32(Math.min(metadata.user().number(), MAX_32))
                                .int8(Integer.BYTES)
                                .int32(Math.min(metadata.group().number(), MAX_32)));
    }
}
