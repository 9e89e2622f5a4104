package io.winnow.spi.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CodecTest {
    @ParameterizedTest
    @CsvSource({
        "zstd, zstd:1",
        "ZSTD:19, zstd:19",
        "Snappy, snappy",
        "gzip, gzip",
        "lz4, lz4",
        "uncompressed, uncompressed"
    })
    void everySpellingHasOneCanonicalForm(String text, String canonical) {
        assertThat(Codec.parse(text)).hasToString(canonical).isEqualTo(Codec.parse(canonical));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "zstd:0", "zstd:20", "snappy:1", "brotli"})
    void aCodecOrLevelThatCannotBeWrittenIsRefused(String text) {
        assertThatThrownBy(() -> Codec.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("expected zstd");
    }
}
