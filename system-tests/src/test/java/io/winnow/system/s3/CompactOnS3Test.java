package io.winnow.system.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cli.Main;
import io.winnow.cli.commands.Surroundings;
import io.winnow.cli.text.Display;
import io.winnow.s3.S3Path;
import io.winnow.segment.SegmentWriter;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.system.support.Api;
import io.winnow.system.support.SeaweedFs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompactOnS3Test {
    private static final List<Column> COLUMNS =
            List.of(Column.of(1, "id", DataType.LONG), Column.of(2, "noise", DataType.LONG));
    private static final List<String> OUTPUTS = List.of("at=10%3A00 x/part-00000.parquet", "at=2/part-00000.parquet");

    @TempDir
    Path home;

    @TempDir
    Path temporary;

    private SeaweedFs s3;
    private S3Path in;
    private S3Path out;

    private record Result(int exitCode, String out, String err) {
        JsonNode json() {
            assertThat(exitCode).as(err).isZero();
            return Api.json(out);
        }
    }

    /** These properties are the first place in which the SDK's usual chain looks. */
    @BeforeEach
    void start() throws IOException {
        s3 = SeaweedFs.shared();
        System.setProperty("aws.accessKeyId", SeaweedFs.ACCESS_KEY);
        System.setProperty("aws.secretAccessKey", SeaweedFs.SECRET_KEY);
        S3Path folder = s3.newFolder();
        in = folder.resolve("my data");
        out = folder.resolve("my data, compact");
    }

    @AfterEach
    void leavesNoLocalFile() {
        System.clearProperty("aws.accessKeyId");
        System.clearProperty("aws.secretAccessKey");
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void eitherSideOnS3GivesTheFilesAndTheReportOfALocalRun() throws IOException {
        write("at=10:00/excluded.csv", "a,b".getBytes(UTF_8));
        write("at=10%3A00 x/a.parquet", parquet(0, 30_000));
        write("at=10%3A00 x/late/b.parquet", parquet(29_990, 30_010));
        write("at=2/a.parquet", parquet(0, 5));
        write("at=2/empty", new byte[0]);
        write("_SUCCESS", new byte[0]);
        write("_temporary/0/a.parquet", new byte[] {1});
        Path localIn = home.resolve("in");
        String[] options = {"--key", "id", "--exclude", "*.csv", "--json"};

        JsonNode local = compact(localIn, home.resolve("local"), options).json();
        JsonNode both = compact(in, out, options).json();
        compact(in + "/", home.resolve("down"), options).json();
        compact(localIn, out + "2", options).json();

        assertThat(both.at("/after/rows").asInt()).isEqualTo(30_015);
        assertThat(both.get("in").asText()).isEqualTo(in.toString());
        assertThat(both.get("out").asText()).isEqualTo(out.toString());
        for (String field : List.of("folders", "skipped", "columns", "before", "after")) {
            assertThat(both.get(field)).as(field).isEqualTo(local.get(field));
        }
        assertThat(keys(out)).isEqualTo(OUTPUTS);
        for (String file : OUTPUTS) {
            byte[] expected = Files.readAllBytes(home.resolve("local").resolve(file));
            assertThat(s3.read(out.resolve(file))).isEqualTo(expected);
            assertThat(s3.read(S3Path.parse(out + "2").resolve(file))).isEqualTo(expected);
            assertThat(home.resolve("down").resolve(file)).hasBinaryContent(expected);
        }
    }

    @Test
    void aDryRunWritesNothingAndAKeyIsExcludedAsAMessageNamesIt() throws IOException {
        write("a.parquet", parquet(0, 30_000));
        write("notes.txt", "Not Parquet at all".getBytes(UTF_8));

        assertRefused(compact(in, out), 1, in + "/notes.txt: it is not a Parquet file");
        Result dry = compact(in, out, "--dry-run", "--exclude", in + "/notes.txt");

        assertThat(dry.out()).contains("30,000", "under " + out);
        assertThat(dry.err()).isEmpty();
        assertThat(keys(out)).isEmpty();
    }

    @Test
    void aDamagedPageLeavesNothingInOut() throws IOException {
        byte[] damaged = parquet(0, 30_000);
        damaged[damaged.length / 2] ^= 1;
        write("p=1/a.parquet", parquet(0, 5));
        write("p=2/a.parquet", damaged);

        assertRefused(compact(in, out), 1, in + "/p=2/a.parquet");
        assertThat(keys(out)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"_delta_log/0.json, Delta", ".hoodie/hoodie.properties, Hudi", "metadata/v1.metadata.json, Iceberg"})
    void aTableOrAPartOfOneIsRefused(String log, String format) throws IOException {
        write(log, new byte[] {1});
        write("data/p=1/a.parquet", parquet(0, 5));

        assertRefused(compact(in, out), 1, in + " is a", format);
        assertRefused(compact(in.resolve("data/p=1"), out), 1, in + " is a", format);
    }

    @Test
    void placesThatCannotWorkAreNamed() throws IOException {
        write("a.parquet", parquet(0, 5));
        s3.put(out.resolve("mine"), new byte[] {1});

        assertRefused(compact(in, out), 2, "OUT (" + out + ") is not empty");
        assertRefused(compact(in, out.resolve("mine")), 2, out + "/mine is a file");
        assertRefused(compact(in, out.resolve("mine/below")), 2, out + "/mine is a file");
        assertRefused(compact(in, in.resolve("below")), 2, "overlap");
        assertRefused(compact(in + "-mistyped", out + "2"), 1, in + "-mistyped holds no files");
        assertRefused(compact(in, "s3://mistyped/out"), 1, "there is no such bucket");
        assertRefused(compact(in, "gs://bucket/out"), 2, "expected a local folder or s3://");
        assertThat(keys(out)).containsExactly("mine");
        assertThat(keys(in)).containsExactly("a.parquet");
    }

    private void assertRefused(Result result, int exitCode, String... words) {
        assertThat(result.err()).contains(words).doesNotContain(temporary.toString());
        assertThat(result.exitCode()).as(result.err()).isEqualTo(exitCode);
    }

    private Result compact(Object from, Object to, String... options) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        Stream<Object> arguments = Stream.of(
                "compact",
                from,
                "--out",
                to,
                "--endpoint",
                s3.endpoint(),
                "--region",
                SeaweedFs.REGION,
                "--temp-dir",
                temporary);
        int exitCode = Main.run(
                new Surroundings(InputStream.nullInputStream(), printed, errors, Display.Kind.PIPE, Clock.systemUTC()),
                Stream.concat(arguments, Stream.of(options))
                        .map(Object::toString)
                        .toArray(String[]::new));
        return new Result(exitCode, printed.toString(UTF_8), errors.toString(UTF_8));
    }

    private List<String> keys(S3Path folder) throws IOException {
        return s3.objects().list(folder).stream()
                .map(entry -> folder.relativize(entry.path()).orElseThrow())
                .toList();
    }

    /** Both on S3 and in a local folder. */
    private void write(String name, byte[] content) throws IOException {
        s3.put(in.resolve(name), content);
        Path file = home.resolve("in").resolve(name);
        Files.createDirectories(file.getParent());
        Files.write(file, content);
    }

    private byte[] parquet(long firstId, long endId) throws IOException {
        Path file = home.resolve("next.parquet");
        Random random = new Random(firstId);
        try (SegmentWriter writer = SegmentWriter.create(file, COLUMNS)) {
            for (long id = firstId; id < endId; id++) {
                writer.write(new Object[] {id, random.nextLong()});
            }
            writer.finish();
        }
        byte[] content = Files.readAllBytes(file);
        Files.delete(file);
        return content;
    }
}
