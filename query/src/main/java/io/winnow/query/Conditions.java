package io.winnow.query;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.Sql;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Users' SQL conditions. Only one expression over one row's columns is let through. */
public final class Conditions {
    private static final int MAX_LENGTH = 100_000;
    private static final int MAX_SECONDS = 30;
    private static final String EXPECTED = "expected one condition on the table's columns, such as country = 'NZ'";

    private Conditions() {}

    /** A further look at a condition's syntax tree, which is as DuckDB's {@code json_serialize_sql} gives it. */
    @FunctionalInterface
    interface Examiner<T> {
        T examine(JsonNode tree, Engine engine) throws IOException;
    }

    /** @throws IllegalArgumentException with what is wrong, if it cannot be used on these columns */
    public static void check(String condition, List<Column> columns) {
        examine(condition, columns, (tree, engine) -> tree);
    }

    static <T> T examine(String condition, List<Column> columns, Examiner<T> examiner) {
        if (condition.isBlank() || condition.length() > MAX_LENGTH) {
            throw new IllegalArgumentException(EXPECTED + ", in 1 to " + MAX_LENGTH + " characters");
        }
        String emptyTable = columns.stream()
                .map(column -> SqlText.literal(column, null) + " AS " + Sql.quote(column.name()))
                .collect(Collectors.joining(", ", "(SELECT ", ")"));
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(MAX_SECONDS);
        Engine.Watch watch = () -> {
            if (System.nanoTime() - deadline > 0) {
                throw new QueryException("its constants take more than " + MAX_SECONDS + " seconds to compute");
            }
        };
        try (Engine engine = Engine.open(Budget.NO_FILES, watch)) {
            // Parsed with no parenthesis around it, so that it cannot close the one that it is given later.
            JsonNode tree = parse(engine, "SELECT 1 WHERE " + condition);
            String enclosed = enclosed(condition);
            String type = first(
                    engine, "SELECT typeof(%1$s) FROM %2$s WHERE true OR %1$s IS NULL".formatted(enclosed, emptyTable));
            if (!type.equals("BOOLEAN")) {
                throw new IllegalArgumentException(EXPECTED + ", and this is of type " + type);
            }
            return examiner.examine(tree, engine);
        } catch (IOException e) {
            throw new IllegalArgumentException(EXPECTED + " (" + e.getMessage() + ")", e);
        }
    }

    /** The stored rows of each file that are chosen in the view and match. */
    public static List<RoaringBitmap> matches(String condition, SegmentView view, Engine engine) throws IOException {
        check(condition, view.columns());
        view.define(engine);
        List<RoaringBitmap> matches =
                Stream.generate(RoaringBitmap::new).limit(view.files().size()).toList();
        try (ResultRows rows =
                engine.select("SELECT %s FROM %s WHERE %s".formatted(Sql.SOURCE, Sql.INPUT, enclosed(condition)))) {
            for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
                long source = (Long) requireNonNull(row[0]);
                matches.get(SegmentView.fileOf(source)).add(SegmentView.docIdOf(source));
            }
        }
        return matches;
    }

    /** The line break ends a comment. */
    private static String enclosed(String condition) {
        return "(" + condition + "\n)";
    }

    /** DuckDB's syntax tree, or its {@code error_message}. */
    public static JsonNode syntaxOf(String sql, Engine engine) throws IOException {
        return Json.MAPPER.readTree(first(engine, "SELECT json_serialize_sql(" + SqlText.string(sql) + ")::VARCHAR"));
    }

    static JsonNode parse(Engine engine, String select) throws IOException {
        JsonNode parsed = syntaxOf(select, engine);
        if (parsed.path("error").asBoolean()) {
            throw new QueryException(parsed.path("error_message").asText());
        }
        JsonNode tree = parsed.at("/statements/0/node/where_clause");
        if (parsed.path("statements").size() != 1
                || !tree.isObject()
                || tree.findValuesAsText("class").contains("SUBQUERY")) {
            throw new QueryException("no subquery and no further statement is allowed");
        }
        return tree;
    }

    /** Parts of a syntax tree as SQL again, separated by commas. */
    static String sql(List<JsonNode> nodes, Engine engine) throws IOException {
        JsonNode select = syntaxOf("SELECT 1", engine);
        select.withObject("/statements/0/node").putArray("select_list").addAll(nodes);
        return first(engine, "SELECT json_deserialize_sql(" + SqlText.string(select.toString()) + "::JSON)")
                .substring("SELECT ".length());
    }

    static String first(Engine engine, String select) throws IOException {
        try (ResultRows rows = engine.select(select)) {
            return String.valueOf(requireNonNull(rows.next())[0]);
        }
    }
}
