package io.winnow.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
    @Test
    void whatATerminalWouldObeyIsSpelledOut() {
        assertThat(Text.safe("a\nb\u001B[2J\u009B\u202E $1 \\ ü")).isEqualTo("a\\nb\\u001b[2J\\u009b\\u202e $1 \\ ü");
    }

    @Test
    void columnsAreAlignedOnWhatIsShown() {
        assertThat(Text.columns(List.of(List.of("a\n", 1), Arrays.asList(null, Instant.ofEpochMilli(1_500)))))
                .containsExactly("a\\n  1", "-    1970-01-01T00:00:01Z");
    }

    @ParameterizedTest
    @CsvSource({"0, 0 B", "1023, 1023 B", "1536, 1.5 KB", "209715200, 200.0 MB"})
    void sizesAreInPowersOf1024(long bytes, String expected) {
        assertThat(Text.size(bytes)).isEqualTo(expected);
    }
}
