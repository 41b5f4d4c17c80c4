package dev.coffer.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
    @ParameterizedTest
    @CsvSource({
        "61e9, a\uFFFDE9",
        "61c3a9, aé",
        "25455c, %E\\",
        "efbfbd4539, \uFFFDEF\uFFFDBF\uFFFDBDE9",
        "eda080, \uFFFDED\uFFFDA0\uFFFD80"
    })
    void spellsOnlyWhatIsNotText(String hex, String spelled) {
        assertThat(Spelling.of(ByteString.fromHex(hex))).isEqualTo(spelled);
        assertThat(Spelling.toBytes(spelled)).isEqualTo(ByteString.fromHex(hex));
    }

    @Property(seed = "1")
    void losesNothing(@ForAll byte[] start, @ForAll String text, @ForAll byte[] end) {
        ByteString bytes = ByteString.copyFrom(start)
                .concat(ByteString.copyFromUtf8("\uFFFD" + text))
                .concat(ByteString.copyFrom(end));

        assertThat(Spelling.toBytes(Spelling.of(bytes))).isEqualTo(bytes);
    }

    @Test
    void aQuoteStaysOnOneLine() {
        assertThat(Spelling.quote("a\n\"b\u001b")).isEqualTo("\"a\\n\\\"b\\u001B\"");
    }
}
