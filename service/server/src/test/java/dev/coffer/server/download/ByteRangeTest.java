package dev.coffer.server.download;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.http.HttpHeaders;

class ByteRangeTest {
    @ParameterizedTest
    @CsvSource({
        "bytes=0-0, bytes 0-0/10",
        "bytes=3-, bytes 3-9/10",
        "bytes=3-99, bytes 3-9/10",
        "bytes=-4, bytes 6-9/10",
        "bytes=-99, bytes 0-9/10",
        "bytes=10-, bytes */10",
        "bytes=-0, bytes */10",
        "bytes=5-4, whole",
        "bytes=-, whole",
        "'bytes=0-1,4-5', whole",
        "rows=1-2, whole"
    })
    void readsARangeOfTenBytes(String header, String expected) {
        HttpHeaders headers = new HttpHeaders();
        headers.set(HttpHeaders.RANGE, header);

        assertThat(ByteRange.of(headers, "\"tag\"", 10)
                        .map(range -> range.contentRange(10))
                        .orElse("whole"))
                .isEqualTo(expected);
    }
}
