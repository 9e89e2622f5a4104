package io.winnow.benchmarks.compact;

import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.workload.DuckDb;
import io.winnow.benchmarks.workload.W;
import io.winnow.spi.data.Codec;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.Collectors;

/** The ways in which DuckDB can keep the row with the highest version of each id. It may write rows in any order. */
public enum DuckQuery {
    QUALIFY("QUALIFY row_number()"),
    DISTINCT_ON("DISTINCT ON"),
    ARG_MAX("arg_max of each column"),
    SEMI_JOIN("winners' positions, then a semi join"),
    BIT_STRING("winners' positions, then a bit string");

    final String words;

    DuckQuery(String words) {
        this.words = words;
    }

    /**
     * Takes a query's name, the threads, IN and OUT. Prints the seconds that it took to unpack and load DuckDB's library,
     * which DuckDB's own program would not need.
     */
    public static void main(String[] arguments) throws Exception {
        System.out.println(Contestant.time(
                () -> DriverManager.getConnection("jdbc:duckdb:").close()));
        try (DuckDb duck = new DuckDb(Integer.parseInt(arguments[1]))) {
            duck.execute("SET preserve_insertion_order = false");
            String query = valueOf(arguments[0]).prepare(duck, DuckDb.filesIn(Path.of(arguments[2])));
            duck.execute("COPY (" + query + ") TO " + DuckDb.literal(Path.of(arguments[3]))
                    + " (FORMAT parquet, PER_THREAD_OUTPUT, COMPRESSION " + Codec.DEFAULT.kind()
                    + ", COMPRESSION_LEVEL " + Codec.DEFAULT.level() + ")");
        }
    }

    private String prepare(DuckDb duck, List<Path> files) throws Exception {
        String all = DuckDb.rowsOf(files);
        String from = all.substring(all.indexOf("FROM"));
        String position = "(file_index::BIGINT << 32) + file_row_number";
        return switch (this) {
            case QUALIFY -> all + " QUALIFY row_number() OVER (PARTITION BY id ORDER BY version DESC) = 1";
            case DISTINCT_ON -> "SELECT DISTINCT ON (id) * " + from + " ORDER BY version DESC";
            case ARG_MAX ->
                W.COLUMNS.stream()
                        .skip(1)
                        .map(column -> "arg_max_null(%1$s, version) AS %1$s".formatted(column.name()))
                        .collect(Collectors.joining(", ", "SELECT id, ", " " + from + " GROUP BY id"));
            case SEMI_JOIN ->
                all + " SEMI JOIN (SELECT arg_max(" + position + ", version) AS winner " + from + " GROUP BY id) ON "
                        + position + " = winner";
            case BIT_STRING -> {
                long stride = Long.parseLong(duck.value("SELECT max(num_rows) FROM parquet_file_metadata("
                        + files.stream().map(DuckDb::literal).collect(Collectors.joining(", ", "[", "]")) + ")"));
                String bit = "(file_index::INT * " + stride + " + file_row_number::INT)";
                duck.execute("SET VARIABLE winners = (SELECT bitstring_agg(winner, 0, " + stride * files.size()
                        + ") FROM (SELECT arg_max(" + bit + ", version) AS winner " + from + " GROUP BY id))");
                yield all + " WHERE get_bit(getvariable('winners'), " + bit + ") = 1";
            }
        };
    }
}
