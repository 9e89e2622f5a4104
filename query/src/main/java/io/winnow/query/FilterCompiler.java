package io.winnow.query;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.segment.ColumnStatistics;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns DuckDB's syntax tree into a {@link StatisticsFilter}. A NOT is pushed down to the leaves, since "may be false"
 * does not follow from "may be true".
 */
final class FilterCompiler {
    private interface Test extends Predicate<Function<Column, ColumnStatistics>> {}

    /** Each costs a few queries, at every plan. */
    private static final int MAX_PARTS = 200;

    private final List<Column> columns;
    private final Engine engine;
    private final Set<Column> used = new LinkedHashSet<>();
    private int partsSeen;

    FilterCompiler(List<Column> columns, Engine engine) {
        this.columns = columns;
        this.engine = engine;
    }

    StatisticsFilter compile(JsonNode tree) throws IOException {
        Test test = mayBe(true, tree);
        return new StatisticsFilter(List.copyOf(used), test);
    }

    /** Whether the node may have this value for some row. Null is neither. */
    private Test mayBe(boolean value, JsonNode node) throws IOException {
        if (++partsSeen > MAX_PARTS) {
            throw new IllegalArgumentException(
                    "it has more than " + MAX_PARTS + " parts. Write the values of one column as one IN");
        }
        if (isConstant(node)) {
            boolean holds = Conditions.first(engine, "SELECT (%s)::BOOLEAN".formatted(sql(node)))
                    .equals(Boolean.toString(value));
            return statistics -> holds;
        }
        String type = node.path("type").asText();
        List<JsonNode> children = node.path("children").valueStream().toList();
        return switch (type) {
            case "CONJUNCTION_AND", "CONJUNCTION_OR" -> {
                List<Test> parts = new ArrayList<>();
                for (JsonNode child : children) {
                    parts.add(mayBe(value, child));
                }
                yield join(type.equals("CONJUNCTION_AND") == value, parts);
            }
            case "OPERATOR_NOT" -> mayBe(!value, children.get(0));
            case "OPERATOR_IS_NULL", "OPERATOR_IS_NOT_NULL" -> {
                Column column = column(children.get(0), node);
                yield type.equals("OPERATOR_IS_NULL") == value
                        ? statistics -> statistics.apply(column).mayHaveNulls()
                        : statistics -> statistics.apply(column).mayHaveValues();
            }
            case "COMPARE_IN", "COMPARE_NOT_IN" -> in(type.equals("COMPARE_IN") == value, node, children);
            case "COMPARE_BETWEEN" -> between(value, node);
            case "COLUMN_REF" -> flag(value, node);
            default -> comparison(value, node);
        };
    }

    private Test in(boolean value, JsonNode node, List<JsonNode> children) throws IOException {
        Column column = column(children.get(0), node);
        return join(
                !value,
                constants(column, children.subList(1, children.size()), node).stream()
                        .map(constant -> compared(value, column, Comparison.EQUAL, constant))
                        .toList());
    }

    private Test between(boolean value, JsonNode node) throws IOException {
        Column column = column(node.path("input"), node);
        List<@Nullable Object> ends = constants(column, List.of(node.path("lower"), node.path("upper")), node);
        return join(
                value,
                List.of(
                        compared(value, column, Comparison.AT_LEAST, ends.get(0)),
                        compared(value, column, Comparison.AT_MOST, ends.get(1))));
    }

    private Test flag(boolean value, JsonNode node) throws IOException {
        Column column = column(node, node);
        if (column.type() != DataType.BOOLEAN) {
            throw undecidable(node);
        }
        return compared(value, column, Comparison.EQUAL, true);
    }

    private Test comparison(boolean value, JsonNode node) throws IOException {
        Optional<Comparison> comparison = Comparison.of(node.path("type").asText());
        if (comparison.isEmpty()) {
            throw undecidable(node);
        }
        boolean mirrored = isConstant(node.path("left"));
        Column column = column(node.path(mirrored ? "right" : "left"), node);
        return compared(
                value,
                column,
                mirrored ? comparison.get().mirrored() : comparison.get(),
                constants(column, List.of(node.path(mirrored ? "left" : "right")), node)
                        .get(0));
    }

    private static Test compared(boolean value, Column column, Comparison comparison, @Nullable Object constant) {
        Comparison wanted = value ? comparison : comparison.negated();
        return statistics -> wanted.mayHold(statistics.apply(column), constant);
    }

    private static Test join(boolean all, List<Test> parts) {
        return all
                ? statistics -> parts.stream().allMatch(part -> part.test(statistics))
                : statistics -> parts.stream().anyMatch(part -> part.test(statistics));
    }

    /** Their values, in the type in which DuckDB would compare them with the column. A list has that type too. */
    private List<@Nullable Object> constants(Column column, List<JsonNode> nodes, JsonNode whole) throws IOException {
        if (!nodes.stream().allMatch(this::isConstant)
                || whole.findValuesAsText("class").contains("COLLATE")) {
            throw undecidable(whole);
        }
        String items = Conditions.sql(nodes, engine);
        String select = "SELECT [%s, %s], %2$s".formatted(SqlText.literal(column, null), items);
        @Nullable Object[] row;
        try (ResultRows rows = engine.select(select)) {
            row = requireNonNull(rows.next());
        } catch (QueryException e) {
            throw mistyped(column, whole);
        }
        List<@Nullable Object> constants = new ArrayList<>();
        for (int index = 1; index < row.length; index++) {
            Object common = ((List<?>) requireNonNull(row[0])).get(index);
            if (common != null && !fits(column, common)) {
                throw mistyped(column, whole);
            }
            // A list rounds a decimal to the column's scale, and a comparison does not.
            constants.add(common instanceof BigDecimal && row[index] instanceof BigDecimal ? row[index] : common);
        }
        return constants;
    }

    /** DuckDB casts the column instead in a few cases, and a cast need not keep the order. */
    private static boolean fits(Column column, Object constant) {
        return switch (column.type()) {
            case INT, LONG, FLOAT, DOUBLE, BIG_DECIMAL -> constant instanceof Number;
            case BOOLEAN -> constant instanceof Boolean;
            case TIMESTAMP -> constant instanceof Instant;
            case STRING, JSON -> constant instanceof String;
            case BYTES -> constant instanceof Bytes;
            case UUID -> constant instanceof UUID;
        };
    }

    private Column column(JsonNode node, JsonNode whole) throws IOException {
        Optional<Column> column = named(node.path("column_names")).filter(found -> !found.multiValue());
        if (column.isEmpty()) {
            throw undecidable(whole);
        }
        used.add(column.get());
        return column.get();
    }

    /** DuckDB's parser takes {@code current_date} for a column, so only the table's own count. */
    private boolean isConstant(JsonNode node) {
        return node.findValues("column_names").stream()
                .allMatch(names -> names.size() == 1 && named(names).isEmpty());
    }

    private Optional<Column> named(JsonNode names) {
        String name = names.path(0).asText();
        return columns.stream()
                .filter(column -> names.size() == 1 && column.name().equalsIgnoreCase(name))
                .min(Comparator.comparing(column -> !column.name().equals(name)));
    }

    private IllegalArgumentException undecidable(JsonNode node) throws IOException {
        return new IllegalArgumentException("statistics cannot decide " + sql(node)
                + ". Compare a single-valued column with constants, by =, <>, <, <=, >, >=, BETWEEN, IN or IS NULL");
    }

    private IllegalArgumentException mistyped(Column column, JsonNode node) throws IOException {
        return new IllegalArgumentException("statistics cannot decide %s. Compare %s with a value of its type, %s"
                .formatted(sql(node), column.name(), column.type()));
    }

    private String sql(JsonNode node) throws IOException {
        return Conditions.sql(List.of(node), engine);
    }
}
