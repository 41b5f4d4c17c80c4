package dev.coffer.dump;

import dev.coffer.archive.TarHeader;
import dev.coffer.compression.Compression;
import dev.coffer.error.CofferException;
import dev.coffer.error.IncompleteInputException;
import dev.coffer.error.LimitException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Recognises a dump by its first bytes, looking through one layer of compression, and checks its end. */
public final class DumpInspector {
    private DumpInspector() {}

    /**
     * Reads {@code in} to its end, in constant memory and in calls of 64 KiB or more. Never skips or closes it. A
     * failure of {@code in} passes through as itself. A refusal may come before the end.
     *
     * @throws IncompleteInputException if the input is cut, damaged or not what {@code expect} names
     * @throws LimitException if its compression is past one of the limits in {@link Compression}
     */
    public static Inspection inspect(InputStream in, Expect expect) throws IOException {
        Content content = new Content(in);
        if (expect == Expect.NONE) {
            content.drain();
            return new Inspection(null, null, false, content.position() == 0);
        }
        Compression compression =
                TarHeader.compressionOf(content.peek(TarHeader.BYTES)).orElse(null);
        Inspection inspection = compression == null ? check(content, null) : checkThrough(compression, content);
        DumpFormat format = inspection.format();
        if (format == null ? expect != Expect.AUTO : !format.satisfies(expect)) {
            throw Refusals.unexpected(expect, inspection);
        }
        return inspection;
    }

    private static Inspection checkThrough(Compression compression, Content packed) throws IOException {
        try (InputStream decoded = compression.decode(packed)) {
            Content unpacked = new Content(decoded);
            try {
                return check(unpacked, compression);
            } catch (CofferException e) {
                boolean fromDecoder = unpacked.threw(e) && !packed.threw(e);
                throw fromDecoder ? Refusals.withOverride(e) : e;
            }
        }
    }

    private static Inspection check(Content content, @Nullable Compression compression) throws IOException {
        byte[] head = content.peek(TarHeader.BYTES);
        DumpFormat format;
        boolean compressedInside = false;
        if (TarHeader.opens(head)) {
            format = new TarCheck(content).run();
        } else if (PostgresCustomCheck.opens(head)) {
            format = DumpFormat.POSTGRES_CUSTOM;
            compressedInside = new PostgresCustomCheck(content).run();
        } else {
            format = SqlCheck.run(Excerpt.read(content)).orElse(null);
        }
        content.drain();
        return new Inspection(format, compression, compressedInside, head.length == 0);
    }
}
