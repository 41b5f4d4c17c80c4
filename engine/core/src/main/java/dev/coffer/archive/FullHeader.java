package dev.coffer.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import dev.coffer.tree.Body;
import dev.coffer.tree.Metadata;
import java.time.Instant;
import java.util.Optional;

/** An entry's header block, with the records that go before its fields. Long names are among those. */
record FullHeader(TarHeader block, PaxRecords records, TarInput input) {
    private static final long UNSIGNED_ID = 0xffff_ffffL;

    ByteString name() {
        return records.get(Pax.SPARSE_NAME).or(() -> records.get(Pax.PATH)).orElseGet(block::name);
    }

    ByteString linkTarget() {
        ByteString target = records.get(Pax.LINK_PATH).orElseGet(() -> block.text(TarField.LINK_TARGET));
        TarLimits.checkBytes("a link's target", target.size(), TarLimits.MAX_LINK_TARGET_BYTES);
        if (target.toString(ISO_8859_1).indexOf(0) >= 0) {
            throw input.damaged("a link's target has a NUL");
        }
        return target;
    }

    /** The content's bytes in the tar. Hard links and folders may state a size, but have none. */
    long storedBytes() {
        return block.type() == TarType.HARD_LINK || block.type() == TarType.DIRECTORY
                ? 0
                : number(Pax.SIZE, TarField.SIZE);
    }

    Metadata metadata() {
        return new Metadata(
                (int) (signed(TarField.MODE) & Metadata.MODE_BITS),
                owner(Pax.USER_NUMBER, TarField.USER_NUMBER, Pax.USER_NAME, TarField.USER_NAME),
                owner(Pax.GROUP_NUMBER, TarField.GROUP_NUMBER, Pax.GROUP_NAME, TarField.GROUP_NAME),
                modified(),
                PaxXattrs.read(records, input),
                ByteString.EMPTY);
    }

    Body.Device device() {
        return new Body.Device(
                block.type() == TarType.BLOCK_DEVICE,
                number(Pax.DEVICE_MAJOR, TarField.DEVICE_MAJOR),
                number(Pax.DEVICE_MINOR, TarField.DEVICE_MINOR));
    }

    Optional<Long> number(String keyword) {
        return records.get(keyword).map(value -> notNegative(Pax.parseNumber(value.toString(ISO_8859_1))));
    }

    long number(String keyword, TarField field) {
        return number(keyword).orElseGet(() -> notNegative(block.number(field)));
    }

    private Metadata.Owner owner(String numberKeyword, TarField numberField, String nameKeyword, TarField nameField) {
        ByteString name = records.get(nameKeyword)
                .orElseGet(() -> block.isPosix() || block.isGnu() ? block.text(nameField) : ByteString.EMPTY);
        TarLimits.checkBytes("an owner's name", name.size(), TarLimits.MAX_OWNER_NAME_BYTES);
        long number = number(numberKeyword).orElseGet(() -> signed(numberField));
        // Some systems write nobody as -2.
        return new Metadata.Owner(number < 0 ? number & UNSIGNED_ID : number, name);
    }

    private Instant modified() {
        Optional<ByteString> record = records.get(Pax.MODIFIED);
        Optional<Instant> time = record.isPresent()
                ? Pax.parseTime(record.get())
                : Optional.of(signed(TarField.MODIFIED))
                        .filter(seconds -> Math.abs(seconds) < Instant.MAX.getEpochSecond() / 2)
                        .map(Instant::ofEpochSecond);
        return time.orElseThrow(() -> input.damaged("a time is malformed"));
    }

    private long signed(TarField field) {
        long number = block.number(field);
        return number == TarHeader.MALFORMED ? notNegative(number) : number;
    }

    private long notNegative(long number) {
        if (number < 0) {
            throw input.damaged("a number in a header is malformed");
        }
        return number;
    }
}
