package io.winnow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.winnow.cli.commands.Surroundings;
import io.winnow.cli.text.Display;
import io.winnow.segment.SegmentWriter;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompactCommandTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final ByteArrayOutputStream complaints = new ByteArrayOutputStream();
    private Path in;
    private Path out;

    @BeforeEach
    void writeInput(@TempDir Path home) throws IOException {
        in = Files.createDirectory(home.resolve("my input"));
        out = home.resolve("my output");
        List<Column> columns = List.of(Column.of(1, "id", DataType.INT), Column.of(2, "version", DataType.INT));
        try (SegmentWriter writer = SegmentWriter.create(in.resolve("a.parquet"), columns)) {
            writer.write(new Object[] {1, 2});
            writer.write(new Object[] {1, 1});
            writer.write(new Object[] {2, 1});
            writer.finish();
        }
    }

    @Test
    void printsBeforeAndAfter() {
        assertThat(compact("--key", "id", "--comparison", "version")).isZero();

        assertThat(printed.toString(UTF_8)).containsPattern("Before +1 +3 ").containsPattern("After +1 +2 ");
        assertThat(out.resolve("part-00000.parquet")).exists();
    }

    @Test
    void anExcludeMayEndInASlashOrStartWithIn() throws IOException {
        Path bad = Files.writeString(Files.createDirectory(in.resolve("dt=1")).resolve("b[1].parquet"), "no");
        assertThat(compact("--dry-run")).isEqualTo(ExitCode.FAILED);
        assertThat(complaints.toString(UTF_8)).contains(bad.toString());
        complaints.reset();

        for (String glob : List.of("dt=1/", "./dt=1", bad.toString(), in + "/dt=*/")) {
            assertThat(compact("--dry-run", "--exclude", glob)).as(glob).isZero();
        }
        assertThat(complaints.toString(UTF_8)).isEmpty();
    }

    @Test
    void anExcludeThatMatchesNothingIsNamed() {
        assertThat(compact("--json", "--exclude", "**/my input/*")).isZero();

        assertThat(complaints.toString(UTF_8)).contains("--exclude '**/my input/*' matches nothing");
    }

    @Test
    void jsonIsAllThatIsPrinted() throws IOException {
        assertThat(compact("--json", "--key", "id,version", "--target-size", "1.5K"))
                .isZero();

        JsonNode report = new ObjectMapper()
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readTree(printed.toByteArray());
        assertThat(report.at("/folders/0/after/rows").asInt()).isEqualTo(3);
        assertThat(report.at("/targetBytes").asInt()).isEqualTo(1536);
    }

    @Test
    void aDryRunWritesNothing() {
        assertThat(compact("--dry-run")).isZero();

        assertThat(printed.toString(UTF_8)).contains("version: int32");
        assertThat(out).doesNotExist();
    }

    @Test
    void badUsageAndFailureHaveTheirOwnExitCodes() throws IOException {
        assertThat(compact("--target-size", "large")).isEqualTo(ExitCode.BAD_USAGE);
        Files.writeString(in.resolve("rows.csv"), "id\n1\n");
        assertThat(compact()).isEqualTo(ExitCode.FAILED);

        assertThat(complaints.toString(UTF_8)).contains("such as 200MB", "rows.csv");
    }

    private int compact(String... options) {
        return Main.run(
                new Surroundings(
                        InputStream.nullInputStream(), printed, complaints, Display.Kind.PIPE, Clock.systemUTC()),
                Stream.concat(Stream.of("compact", in.toString(), "--out", out.toString()), Stream.of(options))
                        .toArray(String[]::new));
    }
}
