package io.winnow.benchmarks.ingest;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.benchmarks.cluster.BenchCluster;
import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import io.winnow.benchmarks.workload.DuckDb;
import io.winnow.benchmarks.workload.W;
import io.winnow.cluster.Scratch;
import io.winnow.controller.rows.PinnedRead;
import io.winnow.ingest.RowFormat;
import io.winnow.ingest.RowInput;
import io.winnow.ingest.Stager;
import io.winnow.ingest.StagingLimits;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** W as text, posted to a cluster in this process, against DuckDB's conversion of the same file to Parquet. */
public final class IngestBenchmark implements Benchmark {
    @Override
    public String name() {
        return "ingest";
    }

    @Override
    public String summary() {
        return "Posting W as JSON Lines or CSV, against DuckDB converting that file to Parquet";
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        List<Path> parts = W.of(bench).files();
        try (Scratch folder = bench.scratch();
                BenchCluster cluster = BenchCluster.start(folder.path(), Map.of());
                DuckDb allCores = DuckDb.onAllCores();
                DuckDb oneCore = new DuckDb(1)) {
            Contest contest = new Contest(cluster.url(), allCores, oneCore);
            Bench once = bench.withAtMost(0, 1);
            if (bench.warmUps() > 0) {
                // A tenth of W warms the JIT as well as all of it.
                contest.headline(parts.subList(0, 1), once);
                contest.others(parts.subList(0, 1), once);
            }
            List<Figure> figures = new ArrayList<>();
            figures.add(contest.headline(parts, bench.withAtMost(0, 3)));
            figures.addAll(contest.others(parts.subList(0, parts.size() / 5), once));
            return figures;
        }
    }

    private static final class Contest {
        private final URI cluster;
        private final DuckDb allCores;
        private final DuckDb oneCore;
        private int tables;

        Contest(URI cluster, DuckDb allCores, DuckDb oneCore) {
            this.cluster = cluster;
            this.allCores = allCores;
            this.oneCore = oneCore;
        }

        Figure headline(List<Path> parts, Bench bench) throws Exception {
            TextFile json = TextFile.of(parts, RowFormat.JSONL, bench, allCores);
            return ratio("POST of W as JSON Lines", bench, post(json, Table::plainConfig), convert(json, allCores))
                    .atMost(2);
        }

        List<Figure> others(List<Path> parts, Bench bench) throws Exception {
            TextFile json = TextFile.of(parts, RowFormat.JSONL, bench, allCores);
            TextFile csv = TextFile.of(parts, RowFormat.CSV, bench, allCores);
            return List.of(
                    ratio(
                            "A fifth of W into an upsert table",
                            bench,
                            post(json, Table::upsertConfig),
                            convert(json, allCores)),
                    ratio("A fifth of W only staged, one thread each", bench, stage(json), convert(json, oneCore)),
                    ratio("A fifth of W as CSV", bench, post(csv, Table::plainConfig), convert(csv, allCores)));
        }

        private static Figure ratio(String measure, Bench bench, Contestant winnow, Contestant peer) throws Exception {
            List<Series> times = bench.inTurn(winnow, peer);
            return Figure.ratio(measure + ", time against DuckDB's", times.get(0), times.get(1));
        }

        private Contestant post(TextFile file, Function<String, ObjectNode> config) {
            return new Contestant("Winnow", folder -> {
                try (Table table = Table.create(cluster, config.apply("w" + tables++))) {
                    double seconds = Contestant.time(() -> table.append(file));
                    List<PinnedRead.ListedFile> files = table.files();
                    long valid = files.stream()
                            .mapToLong(PinnedRead.ListedFile::validRows)
                            .sum();
                    Disagreement.requireEqual(
                            "Winnow's valid rows", file.digest().rows(), valid);
                    check("Winnow", file, Table.paths(files));
                    return seconds;
                }
            });
        }

        private Contestant stage(TextFile file) {
            Schema schema = SchemaParser.parse(Table.schema("w"), null).value();
            TableConfig config =
                    TableConfigParser.parse(Table.plainConfig("w"), schema).value();
            return Contestant.of(
                    "Winnow",
                    folder -> {
                        try (InputStream body = Files.newInputStream(file.path())) {
                            Stager.stage(
                                    new RowInput(body, file.format().contentType()),
                                    schema,
                                    config,
                                    folder,
                                    StagingLimits.DEFAULT.onOneThread());
                        }
                    },
                    folder -> check("Winnow", file, DuckDb.filesIn(folder)));
        }

        /** DuckDB is faster if it need not keep the order of the rows, so it is spared that. Winnow keeps it. */
        private Contestant convert(TextFile file, DuckDb duckDb) {
            return Contestant.of(
                    "DuckDB",
                    folder -> duckDb.execute(
                            "SET preserve_insertion_order = false; COPY (%s) TO %s (FORMAT parquet, COMPRESSION %s, COMPRESSION_LEVEL %s)"
                                    .formatted(
                                            file.query(),
                                            DuckDb.literal(folder.resolve("w.parquet")),
                                            Codec.DEFAULT.kind(),
                                            Codec.DEFAULT.level())),
                    folder -> check("DuckDB", file, DuckDb.filesIn(folder)));
        }

        private void check(String writer, TextFile source, List<Path> files) throws SQLException {
            String columns = W.COLUMNS.stream().map(Column::name).collect(joining("\", \"", "\"", "\""));
            Disagreement.requireEqual(
                    writer + "'s rows",
                    source.digest(),
                    allCores.digest("SELECT " + columns + " FROM (" + DuckDb.rowsOf(files) + ")"));
        }
    }
}
