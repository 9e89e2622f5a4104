package io.winnow.query.sql;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.query.SegmentView;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.config.Field;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a {@link WorkerProcess} and its {@link Worker} say, as one line of JSON each. */
public final class Messages {
    private Messages() {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
    @JsonSubTypes({@JsonSubTypes.Type(Parse.class), @JsonSubTypes.Type(Prune.class), @JsonSubTypes.Type(Run.class)})
    sealed interface Request permits Parse, Prune, Run {}

    /** Begins a query. */
    record Parse(String sql, Instant now) implements Request {}

    record Prune(String table, List<Field> fields, Field time, List<TimeRange> ranges) implements Request {}

    /** Ends the query. */
    record Run(List<Table> tables, Path result) implements Request {}

    /** Has a value or an error. */
    record Reply(JsonNode value, @Nullable SqlError error, String message) {}

    /**
     * @param tables every name in a FROM, as it is spelt
     * @param defined the names that a WITH defines, in lower case
     * @param options those in the query's text
     */
    public record Parsed(Set<String> tables, Set<String> defined, Map<String, String> options) {}

    public record Table(String name, List<Field> fields, List<SegmentView.Part> parts) {}

    /** The rows are in a file, as a JSON array of arrays. */
    public record Result(List<String> columnNames, List<String> columnDataTypes, long rows) {}
}
