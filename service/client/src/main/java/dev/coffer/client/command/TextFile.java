package dev.coffer.client.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.coffer.error.InvalidInputException;
import dev.coffer.error.LimitException;
import dev.coffer.store.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;

/** A small file that a person has saved. */
public final class TextFile {
    private TextFile() {}

    public static String read(Path file, int maxBytes) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw new LimitException("%s may have %d bytes.".formatted(file, maxBytes));
            }
            return StringUtils.stripStart(
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString(), "\uFEFF");
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(file + " is not UTF-8. Save it as that.", e);
        } catch (IOException e) {
            throw Disk.failure(
                    "read " + file.getFileName(),
                    requireNonNullElse(file.toAbsolutePath().getParent(), file),
                    e);
        }
    }
}
