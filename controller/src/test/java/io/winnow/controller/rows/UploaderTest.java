package io.winnow.controller.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.ingest.StagedSegment;
import io.winnow.ingest.Stager;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.json.Json;
import io.winnow.table.state.TableState;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UploaderTest {
    @Test
    void theFilesOfALargeBodyBecomeOneSegment(@TempDir Path folder) throws IOException {
        Schema schema = SchemaParser.parse(Json.MAPPER.readTree("""
                {"schemaName": "t", "dateTimeFieldSpecs": [{"name": "at", "dataType": "TIMESTAMP"}]}"""), null).value();
        TableConfig config = TableConfigParser.parse(
                        Json.MAPPER.readTree("{\"tableName\": \"t\", \"tableType\": \"OFFLINE\"}"), schema)
                .value();
        List<StagedSegment> staged = new ArrayList<>();
        for (String body : List.of("at\n2001-01-02 00:00:00\n2001-01-03 00:00:00\n", "at\n2001-01-01 00:00:00\n")) {
            staged.addAll(
                    Stager.stage(new ByteArrayInputStream(body.getBytes(UTF_8)), "text/csv", schema, config, folder)
                            .segments());
        }

        StagedSegment whole = Uploader.joined(staged, schema, TableState.empty("id", 0, config, Instant.EPOCH), folder);

        assertThat(whole.file().rows()).isEqualTo(3);
        assertThat(whole.timeRange())
                .isEqualTo(new TimeRange(Instant.parse("2001-01-01T00:00:00Z"), Instant.parse("2001-01-03T00:00:00Z")));
    }
}
