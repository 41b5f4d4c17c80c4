package dev.coffer.server.drill;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.server.drill.loader.ByteInput;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Text without the carriage return before each line feed. */
final class WindowsText extends InputStream {
    private static final int MAX_FIRST_LINE_BYTES = 4096;

    private final ByteInput input;

    private WindowsText(InputStream in) {
        this.input = new ByteInput(in);
    }

    /** Undoes a byte-order mark, UTF-16 and CRLF. If the first line has no CR, any later one is data, and stays. */
    static InputStream undo(InputStream in) throws IOException {
        BOMInputStream unmarked = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        InputStream text = new BufferedInputStream(
                !unmarked.hasBOM() || unmarked.hasBOM(ByteOrderMark.UTF_8)
                        ? unmarked
                        : ReaderInputStream.builder()
                                .setReader(
                                        new InputStreamReader(unmarked, Charset.forName(unmarked.getBOMCharsetName())))
                                .setCharset(UTF_8)
                                .get());
        text.mark(MAX_FIRST_LINE_BYTES);
        String head = new String(text.readNBytes(MAX_FIRST_LINE_BYTES), ISO_8859_1);
        text.reset();
        return head.startsWith("\r\n", head.indexOf('\n') - 1) ? new WindowsText(text) : text;
    }

    @Override
    public int read() throws IOException {
        int next = input.read();
        return next == '\r' && input.peek() == '\n' ? input.read() : next;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = 0;
        while (count < length && input.peek() >= 0) {
            bytes[offset + count++] = (byte) read();
        }
        return count == 0 && length > 0 ? -1 : count;
    }
}
