package io.winnow.system.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Reply;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One ambiguous file, on each route that takes options for reading it. */
class AmbiguousFileTest extends ModelTest {
    @TempDir
    Path folder;

    private Path file;
    private TestTable table;

    @BeforeEach
    void prepare() throws IOException {
        file = folder.resolve("days.tsv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write("Days\r\n\r\nKey\tSeq\tDay\r\na\t1\t03/04/2024\r\n".getBytes(UTF_8));
        }
        table = keylessTable()
                .withColumn("{\"name\": \"day\", \"dataType\": \"TIMESTAMP\"}")
                .create();
    }

    @Test
    void aQueryParameterSettlesIt() throws IOException {
        String rows = table.path() + "/rows";
        assertThat(post(rows, "gzip").error(400, "INVALID_ROW")).contains("Line 4", "Set dateOrder=DMY");
        assertThat(post(rows + "?dateorder=DMY", "gzip").error(400, "INVALID_REQUEST"))
                .contains("Write dateOrder.");
        post(rows + "?dateOrder=DMY", "br").error(415, "UNSUPPORTED_FORMAT");

        post(rows + "?dateOrder=DMY", "gzip").ok();
        post(rows + "?dateOrder=MDY", "gzip").error(422, "IDEMPOTENCY_KEY_REUSED");
        post("/segments?segmentName=s&dateOrder=MDY&tableName=" + table.name(), "gzip")
                .ok();

        assertThat(api().rows(table.name()))
                .extracting(row -> row.get("day").asText())
                .containsExactlyInAnyOrder("2024-04-03T00:00:00Z", "2024-03-04T00:00:00Z");
    }

    @Test
    void aFlagSettlesIt() {
        assertThat(winnow().run("ingest", table.name(), file).error(2)).contains("Set --date-order=DMY");
        assertThat(winnow().run("ingest --date-order=x", table.name(), file).error(2))
                .contains("--date-order is \"x\"");

        winnow().run("ingest --date-order=DMY --time-zone=+02:00", table.name(), file)
                .ok();

        assertThat(api().rows(table.name()))
                .extracting(row -> row.get("day").asText())
                .containsExactly("2024-04-02T22:00:00Z");
    }

    private Reply post(String path, String encoding) throws IOException {
        return api().send(api().request(path)
                .header("Content-Type", "text/csv")
                .header("Content-Encoding", encoding)
                .header("Idempotency-Key", "k")
                .POST(BodyPublishers.ofFile(file)));
    }
}
