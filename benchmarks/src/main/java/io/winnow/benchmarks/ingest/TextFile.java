package io.winnow.benchmarks.ingest;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.workload.DuckDb;
import io.winnow.benchmarks.workload.W;
import io.winnow.ingest.RowFormat;
import java.nio.file.Path;
import java.util.List;

/** W's rows, in order, as one file of JSON Lines or CSV. */
record TextFile(Path path, RowFormat format, DuckDb.Digest digest) {
    static TextFile of(List<Path> parts, RowFormat format, Bench bench, DuckDb duckDb) throws Exception {
        String rows = DuckDb.rowsOf(parts);
        DuckDb.Digest digest = duckDb.digest(rows);
        String ending = format == RowFormat.CSV ? "csv" : "json";
        String name = "w." + ending;
        Path folder = bench.cached(
                "w-" + ending + "-" + digest.rows() + "-" + digest.checksum(),
                made -> duckDb.execute(
                        "COPY (%s) TO %s (FORMAT %s)".formatted(rows, DuckDb.literal(made.resolve(name)), ending)));
        return new TextFile(folder.resolve(name), format, digest);
    }

    /** With every type and option given, so that DuckDB detects nothing. */
    String query() {
        String reader = format == RowFormat.CSV
                ? "read_csv(%s, columns = %s, auto_detect = false, header = true)"
                : "read_json(%s, columns = %s, auto_detect = false, format = 'newline_delimited')";
        return "SELECT * FROM " + reader.formatted(DuckDb.literal(path), DuckDb.typesOf(W.COLUMNS));
    }
}
