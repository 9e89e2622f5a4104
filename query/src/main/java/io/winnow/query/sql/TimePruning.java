package io.winnow.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.winnow.query.Engine;
import io.winnow.query.QueryException;
import io.winnow.query.StatisticsFilter;
import io.winnow.segment.ColumnStatistics;
import io.winnow.segment.ValueRange;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.config.Field;
import io.winnow.table.value.DateTimeFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Finds the segments that a query may need, by their time ranges. What it cannot judge rules nothing out. */
final class TimePruning {
    /** The query would compute other values than these got here. */
    private static final Pattern UNSTEADY = Pattern.compile(
            "(?i)random|setseed|.*uuid.*|current_localtime|get_current_time|current_\\w+_id|txid_current");

    private static final Pattern CLOCK = Pattern.compile("(?i)current_date|current_timestamp");
    private static final int MAX_CONDITIONS = 50;

    private final Messages.Prune table;
    private final Engine engine;
    private int conditionsTried;

    private TimePruning(Messages.Prune table, Engine engine) {
        this.table = table;
        this.engine = engine;
    }

    /** Positions among the ranges. */
    static RoaringBitmap needed(Select select, Messages.Prune table, Engine engine) throws IOException {
        TimePruning pruning = new TimePruning(table, engine);
        Map<JsonNode, JsonNode> conditions = new IdentityHashMap<>();
        Select.objectsIn(select.tree())
                // A sample is drawn before the WHERE.
                .filter(node -> Select.is(node, "SELECT_NODE") && !node.hasNonNull("sample"))
                .forEach(node -> innerJoined(node.path("from_table"))
                        .forEach(use -> conditions.put(use, node.path("where_clause"))));
        RoaringBitmap needed = new RoaringBitmap();
        for (JsonNode use :
                Select.objectsIn(select.tree()).filter(pruning::isUse).toList()) {
            needed.or(pruning.matching(use, conditions.getOrDefault(use, MissingNode.getInstance())));
        }
        return needed;
    }

    /** In any other join, a row that fails the WHERE can still change what the others are paired with. */
    private static Stream<JsonNode> innerJoined(JsonNode from) {
        boolean inner = Select.is(from, "JOIN")
                && from.path("join_type").asText().equals("INNER")
                && from.path("ref_type").asText().matches("REGULAR|CROSS")
                && from.path("alias").asText().isEmpty();
        return inner ? Stream.concat(innerJoined(from.path("left")), innerJoined(from.path("right"))) : Stream.of(from);
    }

    private boolean isUse(JsonNode node) {
        return Select.is(node, "BASE_TABLE") && node.path("table_name").asText().equalsIgnoreCase(table.table());
    }

    private RoaringBitmap matching(JsonNode use, JsonNode where) throws IOException {
        List<StatisticsFilter> filters = new ArrayList<>();
        if (use.path("column_name_alias").isEmpty() && !use.hasNonNull("sample")) {
            String alias = use.path("alias").asText();
            for (JsonNode condition : conjuncts(where).toList()) {
                compile(condition.deepCopy(), alias.isEmpty() ? table.table() : alias)
                        .ifPresent(filters::add);
            }
        }
        RoaringBitmap matching = new RoaringBitmap();
        for (int index = 0; index < table.ranges().size(); index++) {
            ColumnStatistics times = statistics(table.ranges().get(index));
            if (filters.stream()
                    .allMatch(filter -> filter.mayMatch(
                            column -> column.id() == table.time().id() ? times : ColumnStatistics.UNKNOWN))) {
                matching.add(index);
            }
        }
        return matching;
    }

    private static Stream<JsonNode> conjuncts(JsonNode condition) {
        return Select.is(condition, "CONJUNCTION_AND")
                ? condition.path("children").valueStream().flatMap(TimePruning::conjuncts)
                : Stream.of(condition);
    }

    private Optional<StatisticsFilter> compile(JsonNode condition, String qualifier) throws IOException {
        List<JsonNode> references = condition.findValues("column_names");
        references.stream()
                .filter(names -> names.size() == 2 && names.get(0).asText().equalsIgnoreCase(qualifier))
                .forEach(names -> ((ArrayNode) names).remove(0));
        if (references.stream()
                        .noneMatch(names -> names.path(0)
                                .asText()
                                .equalsIgnoreCase(table.time().name()))
                || !references.stream().allMatch(this::isOwnColumnOrClock)
                || condition.findValuesAsText("class").contains("SUBQUERY")
                || condition.findValuesAsText("function_name").stream().anyMatch(UNSTEADY.asMatchPredicate())
                || ++conditionsTried > MAX_CONDITIONS) {
            return Optional.empty();
        }
        try {
            return Optional.of(StatisticsFilter.of(
                    condition, table.fields().stream().map(Field::column).toList(), engine));
        } catch (IllegalArgumentException | QueryException undecidable) {
            return Optional.empty();
        }
    }

    /** Evaluated alone, another table's column such as {@code user} could pass for one of DuckDB's constants. */
    private boolean isOwnColumnOrClock(JsonNode names) {
        String name = names.path(0).asText();
        return names.size() == 1
                && (CLOCK.matcher(name).matches()
                        || table.fields().stream()
                                .anyMatch(field -> field.name().equalsIgnoreCase(name)));
    }

    /** A range is in instants, and a condition in the column's own values. */
    private ColumnStatistics statistics(TimeRange range) {
        Field time = table.time();
        if (time.type() == DataType.TIMESTAMP) {
            return new ColumnStatistics(true, true, new ValueRange(range.start(), range.end()));
        }
        DateTimeFormat format = DateTimeFormat.of(time);
        if ((time.type() != DataType.INT && time.type() != DataType.LONG) || !format.keepsOrder()) {
            return ColumnStatistics.UNKNOWN;
        }
        return format.exactly(range.start(), time)
                .flatMap(least -> format.exactly(range.end(), time)
                        .map(most -> new ColumnStatistics(true, true, new ValueRange(least, most))))
                .orElse(ColumnStatistics.UNKNOWN);
    }
}
