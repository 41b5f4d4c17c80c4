package dev.coffer.dump;

import dev.coffer.compression.Compression;
import org.jspecify.annotations.Nullable;

/**
 * What was learnt about input that passed.
 *
 * @param format the dump that was found whole, if one was recognised
 * @param compression the outer compression that was looked through and found whole
 * @param compressedInside whether the dump compresses its own rows, as {@code pg_dump -Fc} does without {@code -Z0}
 * @param empty whether there is no content, also after decompression
 */
public record Inspection(
        @Nullable DumpFormat format, @Nullable Compression compression, boolean compressedInside, boolean empty) {}
