package dev.coffer.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import dev.coffer.tree.Body;
import dev.coffer.tree.Metadata;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;

/** Builds the headers of one entry: a ustar block, and before it only what that cannot hold. */
final class HeaderBuilder {
    private static final ByteString MAGIC = ByteString.copyFromUtf8(TarHeader.POSIX_MAGIC + "00");
    private static final String PAX_HEADER_NAME = "././@PaxHeader";
    private static final String LONG_NAME_HEADER_NAME = "././@LongLink";
    private static final int EXTENSION_MODE = 0644;

    final PaxRecords records = new PaxRecords();

    private final byte[] block = new byte[TarHeader.BYTES];
    private final ByteArrayOutputStream longNames = new ByteArrayOutputStream(0);

    HeaderBuilder(char type) {
        block[TarField.TYPE.at()] = (byte) type;
        put(TarField.MAGIC, MAGIC);
    }

    /** Readers convert pax text to their locale, and bsdtar normalises it too. Only ASCII is sure to stay as it is. */
    static boolean survivesPax(ByteString text) {
        return text.isValidUtf8() && text.toStringUtf8().length() == text.size();
    }

    HeaderBuilder name(ByteString name) {
        if (name.size() > TarField.NAME.length()) {
            int slash = name.toString(ISO_8859_1).indexOf('/', name.size() - TarField.NAME.length() - 1);
            if (slash > 0 && slash <= TarField.PREFIX.length() && slash < name.size() - 1) {
                put(TarField.PREFIX, name.substring(0, slash));
                put(TarField.NAME, name.substring(slash + 1));
                return this;
            }
        }
        return path(TarField.NAME, Pax.PATH, TarType.GNU_LONG_NAME, name);
    }

    HeaderBuilder linkTarget(ByteString target) {
        return path(TarField.LINK_TARGET, Pax.LINK_PATH, TarType.GNU_LONG_LINK, target);
    }

    HeaderBuilder size(long bytes) {
        number(TarField.SIZE, Pax.SIZE, bytes);
        return this;
    }

    HeaderBuilder device(Body.Device device) {
        // GNU tar has no pax record for these, and every reader knows base 256.
        octalOrBase256(TarField.DEVICE_MAJOR, device.major());
        octalOrBase256(TarField.DEVICE_MINOR, device.minor());
        return this;
    }

    HeaderBuilder metadata(Metadata metadata) {
        octal(TarField.MODE, metadata.mode());
        number(TarField.USER_NUMBER, Pax.USER_NUMBER, metadata.user().number());
        number(TarField.GROUP_NUMBER, Pax.GROUP_NUMBER, metadata.group().number());
        ownerName(TarField.USER_NAME, Pax.USER_NAME, metadata.user().name());
        ownerName(TarField.GROUP_NAME, Pax.GROUP_NAME, metadata.group().name());
        Instant modified = metadata.modified();
        long seconds = Math.clamp(modified.getEpochSecond(), 0, TarField.MODIFIED.maxOctal());
        octal(TarField.MODIFIED, seconds);
        if (!modified.equals(Instant.ofEpochSecond(seconds))) {
            records.put(Pax.MODIFIED, Pax.formatTime(modified));
        }
        PaxXattrs.write(metadata.xattrs(), records);
        return this;
    }

    void writeTo(OutputStream out) throws IOException {
        if (!records.all().isEmpty()) {
            out.write(extension(TarType.PAX, PAX_HEADER_NAME, records.encode()));
        }
        out.write(longNames.toByteArray());
        out.write(sealedBlock());
    }

    private static byte[] extension(char type, String name, byte[] content) {
        HeaderBuilder header = new HeaderBuilder(type)
                .name(ByteString.copyFromUtf8(name))
                .metadata(Metadata.of(EXTENSION_MODE, Instant.EPOCH))
                .size(content.length);
        return ByteBuffer.allocate(TarHeader.BYTES + content.length + TarHeader.padding(content.length))
                .put(header.sealedBlock())
                .put(content)
                .array();
    }

    private byte[] sealedBlock() {
        Arrays.fill(block, TarField.CHECKSUM.at(), TarField.CHECKSUM.end(), (byte) ' ');
        int sum = 0;
        for (byte value : block) {
            sum += Byte.toUnsignedInt(value);
        }
        octal(new TarField(TarField.CHECKSUM.at(), TarField.CHECKSUM.length() - 1), sum);
        return block;
    }

    private HeaderBuilder path(TarField field, String keyword, char longType, ByteString path) {
        put(field, path.substring(0, Math.min(path.size(), field.length())));
        if (path.size() > field.length()) {
            if (survivesPax(path)) {
                records.put(keyword, path);
            } else {
                byte[] withNul = Arrays.copyOf(path.toByteArray(), path.size() + 1);
                longNames.writeBytes(extension(longType, LONG_NAME_HEADER_NAME, withNul));
            }
        }
        return this;
    }

    private void ownerName(TarField field, String keyword, ByteString name) {
        if (name.size() < field.length()) {
            put(field, name);
        } else {
            records.put(keyword, name);
        }
    }

    private void number(TarField field, String keyword, long value) {
        octalOrBase256(field, value);
        if (value > field.maxOctal()) {
            records.put(keyword, Long.toString(value));
        }
    }

    private void octalOrBase256(TarField field, long value) {
        if (value <= field.maxOctal()) {
            octal(field, value);
        } else {
            ByteBuffer.wrap(block)
                    .putLong(field.end() - Long.BYTES, value)
                    .put(field.at(), TarHeader.BASE_256_POSITIVE);
        }
    }

    private void octal(TarField field, long value) {
        long rest = value;
        block[field.end() - 1] = 0;
        for (int at = field.end() - 2; at >= field.at(); at--, rest >>= 3) {
            block[at] = (byte) ('0' + (rest & 7));
        }
    }

    private void put(TarField field, ByteString text) {
        text.copyTo(ByteBuffer.wrap(block, field.at(), field.length()));
    }
}
