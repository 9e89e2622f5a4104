package io.winnow.controller.sql;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import io.winnow.query.sql.Messages;
import io.winnow.query.sql.QueryOptions;
import io.winnow.query.sql.SqlException;
import io.winnow.table.state.Segment;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A query's answer in the shape of a Pinot broker's.
 *
 * @param numDocsScanned the rows shown by the segments that were not pruned
 * @param totalDocs the stored rows of the tables
 * @param tableVersions the version that was read, by raw name
 */
public record SqlAnswer(
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ResultTable resultTable,
        long numRowsResultSet,
        boolean partialResult,
        List<Problem> exceptions,
        long timeUsedMs,
        long numDocsScanned,
        long totalDocs,
        int numServersQueried,
        int numServersResponded,
        long numSegmentsQueried,
        long numSegmentsProcessed,
        long numSegmentsMatched,
        int numConsumingSegmentsQueried,
        Map<String, Long> tableVersions,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> ignoredOptions) {

    public record ResultTable(
            DataSchema dataSchema,
            @JsonSerialize(using = RowsFromFile.class) Path rows) {}

    public record DataSchema(List<String> columnNames, List<String> columnDataTypes) {}

    public record Problem(int errorCode, String message) {}

    static SqlAnswer of(Messages.Result result, Path rows, List<Scan> scans, QueryOptions options, Duration took) {
        List<Segment> all = scans.stream().flatMap(scan -> scan.all().stream()).toList();
        List<Scan.Chosen> needed =
                scans.stream().flatMap(scan -> scan.needed().stream()).toList();
        return new SqlAnswer(
                new ResultTable(new DataSchema(result.columnNames(), result.columnDataTypes()), rows),
                result.rows(),
                false,
                List.of(),
                took.toMillis(),
                needed.stream()
                        .mapToLong(chosen -> chosen.rows().getLongCardinality())
                        .sum(),
                all.stream().mapToLong(Segment::rows).sum(),
                1,
                1,
                all.size(),
                needed.size(),
                needed.size(),
                0,
                scans.stream().collect(Collectors.toMap(Scan::table, Scan::version, (one, same) -> one, TreeMap::new)),
                options.ignored());
    }

    static SqlAnswer of(SqlException failure, Duration took) {
        List<Problem> problems = List.of(new Problem(failure.error().number(), String.valueOf(failure.getMessage())));
        return new SqlAnswer(null, 0, true, problems, took.toMillis(), 0, 0, 0, 0, 0, 0, 0, 0, Map.of(), List.of());
    }

    /** The rows are JSON already, and never all on the heap. */
    static final class RowsFromFile extends JsonSerializer<Path> {
        @Override
        public void serialize(Path file, JsonGenerator json, SerializerProvider provider) throws IOException {
            json.writeRawValue("");
            json.flush();
            Files.copy(file, (OutputStream) json.getOutputTarget());
        }
    }
}
