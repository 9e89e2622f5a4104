package io.winnow.controller.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.core.MediaType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormFileTest {
    private static final MediaType FORM = new MediaType("multipart", "form-data", Map.of("boundary", "cut"));
    private static final String START =
            "--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"my rows.csv\"\r\n\r\n";
    private static final String END = "\r\n--cut--\r\n";

    @ParameterizedTest
    @ValueSource(strings = {"", "a,b\r\n1,2\r\n", "a\n--cu\n\r"})
    void givesTheFileAsItWas(String content) throws IOException {
        FormFile file = FormFile.of(FORM, bytes(START + content + END));

        assertThat(file.name()).isEqualTo("my rows.csv");
        assertThat(new String(file.content().readAllBytes(), UTF_8)).isEqualTo(content);
    }

    @Test
    void readsNoFurtherThanItMust() throws IOException {
        int size = 8 << 20;
        InputStream body = bytes(START + "1234567\n".repeat(size / 8) + END);
        InputStream content = FormFile.of(FORM, body).content();

        content.skipNBytes(size / 2);
        assertThat(body.available()).isBetween(size / 2 - 65_536, size / 2 + END.length());
        assertThat(content.readAllBytes()).hasSize(size / 2);
    }

    static Stream<String> otherBodies() {
        return Stream.of(
                "",
                "a,b\n1,2\n",
                START + "a,b\n1,",
                START + "a\r\n" + START + "b" + END,
                START + "a\r\n" + START + "b".repeat(2 << 20) + END,
                "--cut\r\n" + "Header: without end\r\n".repeat(100_000));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("otherBodies")
    void refusesAllButOneWholeFileBeforeItsContentEnds(String body) {
        assertThatThrownBy(() -> FormFile.of(FORM, bytes(body)).content().readAllBytes())
                .isInstanceOf(WinnowException.class)
                .hasMessageContaining("only part is the file");
    }

    private static InputStream bytes(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }
}
