package io.winnow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cli.commands.Surroundings;
import io.winnow.cli.text.Display;
import io.winnow.table.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InferCommandTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final ByteArrayOutputStream complaints = new ByteArrayOutputStream();
    private Path sample;

    @TempDir
    Path home;

    @BeforeEach
    void writeSample() throws IOException {
        sample = Files.writeString(home.resolve("it's mine.csv"), "id;day;$(x);$(x)\n1;03/04/2024;\u001B[2J;b\n");
    }

    private int infer(Object... arguments) {
        printed.reset();
        complaints.reset();
        return Main.run(
                new Surroundings(
                        InputStream.nullInputStream(), printed, complaints, Display.Kind.PIPE, Clock.systemUTC()),
                Stream.concat(Stream.of("infer", sample), Arrays.stream(arguments))
                        .map(Object::toString)
                        .toArray(String[]::new));
    }

    @Test
    void printsItsGuessesAndCommandsThatAreSafeToPaste() {
        assertThat(infer()).isZero();

        assertThat(printed.toString(UTF_8))
                .containsPattern("id +LONG +whole numbers")
                .contains("add --date-order=DMY", "\"schemaName\": \"it_s_mine\"")
                .contains("it'\\''s mine.csv' --header='id;day;$(x);$(x)_2' --skip-header\n");
        assertThat(home.toFile().list()).hasSize(1);
    }

    @Test
    void writesWhatItWouldPrintAndOverwritesOnlyWhenAsked() throws IOException {
        Path out = Files.createDirectory(home.resolve("out"));
        Path table = Files.writeString(out.resolve("table.json"), "mine ".repeat(500));

        assertThat(infer("--out", out)).isEqualTo(ExitCode.BAD_USAGE);
        assertThat(complaints.toString(UTF_8)).contains(table.toString(), "--force");
        assertThat(table).content().startsWith("mine");
        assertThat(out.resolve("schema.json")).doesNotExist();

        assertThat(infer("--out", out, "--force", "--json", "--key", "id", "--date-order", "DMY"))
                .isZero();
        assertThat(table).content().doesNotContain("mine ");
        assertThat(Json.MAPPER.readTree(table.toFile()))
                .isEqualTo(Json.MAPPER.readTree(printed.toByteArray()).get("table"));
    }

    @Test
    void aRefusalNamesTheFlagThatCuresItAndWritesNothing() throws IOException {
        Path out = home.resolve("out");

        assertThat(infer("--out", out, "--key", "id")).isEqualTo(ExitCode.BAD_USAGE);
        assertThat(complaints.toString(UTF_8)).contains("03/04/2024", "--date-order=DMY");
        assertThat(infer("--out", out, "--name", "a b")).isEqualTo(ExitCode.BAD_USAGE);
        assertThat(out).doesNotExist();

        sample = Files.writeString(home.resolve("table.json"), "{\"id\":1}");
        assertThat(infer("--out", home, "--force")).isEqualTo(ExitCode.BAD_USAGE);
        assertThat(sample).hasContent("{\"id\":1}");
    }
}
