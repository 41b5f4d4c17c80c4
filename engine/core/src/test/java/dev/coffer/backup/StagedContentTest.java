package dev.coffer.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coffer.Samples;
import dev.coffer.WithWorkbench;
import dev.coffer.encoding.Json;
import dev.coffer.repository.ChunkReader;
import dev.coffer.tree.ContentWriter;
import dev.coffer.tree.EntryPath;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class StagedContentTest extends WithWorkbench {
    @Test
    void manyPartsReadBackAsOneStreamAfterTheStateIsLost() throws IOException {
        ByteArrayOutputStream sent = new ByteArrayOutputStream();
        StagedContent content = StagedContent.EMPTY;
        for (int part = 0; part < 230; part++) {
            byte[] bytes = part % 9 == 0 ? new byte[70_000] : Samples.noise(part, part == 50 ? 700_000 : 1 + part);
            sent.write(bytes);
            try (Backup backup = bench.newBackup()) {
                ContentWriter writer = new ContentWriter(backup.writer(), EntryPath.ROOT);
                writer.write(bytes);
                content = content.plus(backup.writer(), writer.finish());
            }
        }
        bench.loseState();

        assertThat(Json.encode(content)).hasSizeLessThan(3000);
        assertThat(content.size()).isEqualTo(sent.size());
        try (ChunkReader reader = bench.repository().newReader();
                InputStream in = content.open(reader)) {
            assertThat(in.readAllBytes()).isEqualTo(sent.toByteArray());
        }
    }
}
