package io.winnow.system.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.cli.demo.Example;
import io.winnow.system.support.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * Flights as lines of CSV, for the table in {@code examples/flights}.
 *
 * @param visible what an upsert of all of them leaves, as DuckDB computed it from the source file
 */
record Flights(Example example, List<String> lines, Figures visible) {
    static final String TABLE = "flights";
    static final int PARTITIONS = 4;

    static Flights bundled() throws IOException {
        Example example = Example.flights();
        return new Flights(example, example.rows(), new Figures(6_335, 124_392, 5_377_413));
    }

    /** The bundled flights, unless {@code -Dflights.file=FILE -Dflights.figures=ROWS,DELAY,DISTANCE} names others. */
    static Flights chosen(Path scratch) throws IOException, SQLException {
        String file = System.getProperty("flights.file");
        if (file == null) {
            return bundled();
        }
        Example example = Example.flights();
        Path csv = scratch.resolve("flights.csv");
        try (Connection connection = DuckDb.open();
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (SELECT %s FROM %s) TO %s (HEADER false)"
                    .formatted(example.header(), DuckDb.literal(Path.of(file)), DuckDb.literal(csv)));
        }
        return new Flights(example, Files.readAllLines(csv), Figures.parse(System.getProperty("flights.figures")));
    }

    /** A copy of the example's config, which merges every two seconds. */
    ObjectNode scheduledTable() {
        return example.table().deepCopy();
    }

    /** The same, but it merges only on request. */
    ObjectNode unscheduledTable() {
        ObjectNode table = scheduledTable();
        table.withObject("/task/taskTypeConfigsMap/" + Api.MERGE).remove("schedule");
        return table;
    }

    void create(Api api, ObjectNode table) {
        api.createSchema(example.schema().toString());
        api.createTable(table.toString());
    }

    void load(Api api, String table, int batches) {
        for (long batch = 0; batch < batches; batch++) {
            append(api, table, (int) (batch * lines.size() / batches), (int) ((batch + 1) * lines.size() / batches));
        }
    }

    void append(Api api, String table, int from, int to) {
        String csv = example.header() + "\n" + String.join("\n", lines.subList(from, to));
        api.append(table, "text/csv", csv.getBytes(UTF_8));
    }

    /** Only watches, until each partition is one segment with no overwritten row. */
    static List<JsonNode> awaitMerged(Api api) {
        return Api.waitFor("the schedule to merge " + TABLE)
                .until(
                        () -> api.files(TABLE),
                        files -> files.size() == PARTITIONS
                                && Figures.sum(files, "rows") == Figures.sum(files, "validRows"));
    }
}
