package io.winnow.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.node.NullNode;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TableType;
import io.winnow.table.config.Field;
import io.winnow.table.config.Ingestion;
import io.winnow.table.config.Partitioning;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableName;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.error.WinnowException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A schema and config to post bodies to. Every call checks that it leaves only the files that it reports. */
record TestTable(List<Field> fields, Integer timeFieldId, Partitioning partitioning, UpsertRules upsert) {
    /** @param columns each a name and a type, such as "tags STRING[]"; decimals have scale 2 */
    static TestTable of(String... columns) {
        List<Field> fields = new ArrayList<>();
        for (String column : columns) {
            String[] parts = column.split(" ");
            DataType type = DataType.valueOf(parts[1].replace("[]", ""));
            int scale = type == DataType.BIG_DECIMAL ? 2 : 0;
            fields.add(new Field(
                    fields.size() + 1,
                    parts[0],
                    type,
                    parts[1].endsWith("[]"),
                    scale,
                    Field.Role.DIMENSION,
                    null,
                    null,
                    null,
                    null,
                    false));
        }
        return new TestTable(fields, null, new Partitioning(List.of(), "Murmur", Map.of(), 1), null);
    }

    TestTable withRules(String name, String defaultValue, Integer maxLength, boolean notNull) {
        return change(name, null, defaultValue, maxLength, notNull);
    }

    TestTable withTime(String name, String format) {
        return new TestTable(change(name, format, null, null, false).fields, id(name), partitioning, upsert);
    }

    TestTable withModulo(String name, int count) {
        return new TestTable(
                fields, timeFieldId, new Partitioning(List.of(id(name)), "Modulo", Map.of(), count), upsert);
    }

    TestTable withUpsert(String key, String comparison) {
        return new TestTable(
                fields,
                timeFieldId,
                partitioning,
                new UpsertRules(List.of(id(key)), List.of(id(comparison)), null, null));
    }

    private TestTable change(String name, String format, String defaultValue, Integer maxLength, boolean notNull) {
        List<Field> changed = new ArrayList<>(fields);
        Field old = fields.get(id(name) - 1);
        changed.set(
                old.id() - 1,
                new Field(
                        old.id(),
                        name,
                        old.type(),
                        old.multiValue(),
                        old.scale(),
                        old.role(),
                        format,
                        defaultValue,
                        null,
                        maxLength,
                        notNull));
        return new TestTable(changed, timeFieldId, partitioning, upsert);
    }

    private int id(String name) {
        return schema().find(name).orElseThrow().id();
    }

    Schema schema() {
        return new Schema("events", fields, List.of(), fields.size(), List.of(), NullNode.instance);
    }

    TableConfig config() {
        return new TableConfig(
                new TableName("events", TableType.REALTIME),
                timeFieldId,
                null,
                1,
                partitioning,
                upsert,
                false,
                null,
                null,
                Ingestion.NONE,
                Map.of(),
                NullNode.instance);
    }

    record Posted(StagedBatch batch, List<List<Object>> rows) {}

    Posted post(String contentType, InputStream body, StagingLimits limits) {
        return post(new RowInput(body, contentType), limits);
    }

    /** @param options each as name=value */
    Posted post(RowFormat format, String body, String... options) {
        return post(input(format, body, options), StagingLimits.DEFAULT);
    }

    static RowInput input(RowFormat format, String body, String... options) {
        Map<String, String> given = new HashMap<>();
        for (String option : options) {
            given.put(option.substring(0, option.indexOf('=')), option.substring(option.indexOf('=') + 1));
        }
        return new RowInput(
                new ByteArrayInputStream(body.getBytes(StandardCharsets.UTF_8)),
                format.contentType(),
                ReadOptions.parse(given, ""),
                Map.of());
    }

    Posted post(RowInput input, StagingLimits limits) {
        try {
            Path scratch = Files.createTempDirectory("winnow-ingest");
            try {
                StagedBatch batch = Stager.stage(input, schema(), config(), scratch, limits);
                assertThat(input.content().read())
                        .as("what is left of the body")
                        .isEqualTo(-1);
                List<List<Object>> rows = new ArrayList<>();
                for (StagedSegment segment : batch.segments()) {
                    rows.addAll(read(segment.file().path()));
                    Files.delete(segment.file().path());
                }
                assertThat(batch.rows()).isEqualTo(rows.size());
                return new Posted(batch, rows);
            } finally {
                assertThat(scratch).isEmptyDirectory();
                Files.delete(scratch);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Posted post(String contentType, byte[] body) {
        return post(contentType, new ByteArrayInputStream(body), StagingLimits.DEFAULT);
    }

    List<List<Object>> rows(RowFormat format, String body, String... options) {
        return post(format, body, options).rows();
    }

    /** The code and message of the refusal, as "CODE: message". */
    String refusal(String contentType, InputStream body) {
        return refusal(new RowInput(body, contentType));
    }

    String refusal(RowInput input) {
        WinnowException refusal = catchThrowableOfType(WinnowException.class, () -> post(input, StagingLimits.DEFAULT));
        assertThat(refusal).as("a refusal").isNotNull();
        assertThat(refusal.getMessage())
                .hasSizeLessThan(800)
                .doesNotContain("java.", "Exception", "Feature", "Source:", "`", "\n");
        return refusal.code() + ": " + refusal.getMessage();
    }

    String refusal(String contentType, byte[] body) {
        return refusal(contentType, new ByteArrayInputStream(body));
    }

    String refusal(RowFormat format, String body, String... options) {
        return refusal(input(format, body, options));
    }

    byte[] export(RowFormat format, List<List<Object>> rows) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RowEncoder encoder = RowEncoder.open(format, schema().columns(), out)) {
            for (List<Object> row : rows) {
                encoder.write(row.toArray());
            }
            encoder.finish();
        }
        return out.toByteArray();
    }

    private List<List<Object>> read(Path segment) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (SegmentReader reader = SegmentReader.open(segment)) {
            RowCursor cursor = reader.read(schema().columns(), null);
            while (cursor.next()) {
                rows.add(row(cursor.row().clone()));
            }
        }
        return rows;
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }
}
