package io.winnow.benchmarks.merge;

import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.benchmarks.harness.Series;
import io.winnow.benchmarks.workload.DuckDb;
import io.winnow.segment.Crc;
import io.winnow.segment.MergeInput;
import io.winnow.segment.SegmentMerger;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.OutputLimits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** One set of inputs and bitmaps, and the contestants that can merge it. Every output must hold just the valid rows. */
final class MergeJob implements AutoCloseable {
    static final Codec ZSTD_3 = new Codec(Codec.Kind.ZSTD, 3);

    private final List<MergeInput> inputs;
    private final List<Column> columns;
    private final DuckDb judge = DuckDb.onAllCores();
    private final DuckDb peer = new DuckDb(1);
    private final DuckDb.Digest expected;
    private final boolean allValid;
    private final Set<List<Long>> checkedCrcs = new HashSet<>();
    private final Map<String, Long> outputBytes = new HashMap<>();

    MergeJob(List<MergeInput> inputs, List<Column> columns) throws SQLException {
        this.inputs = inputs;
        this.columns = columns;
        this.expected = judge.digest(DuckDb.validRowsOf(inputs));
        long valid = inputs.stream()
                .mapToLong(input -> input.validDocIds().getLongCardinality())
                .sum();
        Disagreement.requireEqual("The valid rows that DuckDB sees", valid, expected.rows());
        this.allValid = Long.toString(valid).equals(judge.value("SELECT count(*) FROM (" + allRows() + ")"));
    }

    Contestant winnow(Codec codec, int threads) {
        return contestant(
                "Winnow, " + codec + (threads == 1 ? "" : ", " + threads + " threads"),
                folder -> SegmentMerger.merge(
                        inputs, columns, codec, OutputLimits.NONE, folder, fraction -> {}, threads));
    }

    /** On one thread. It is spared the bitmaps where they change nothing, and it checks no CRC. */
    Contestant duckDb() {
        return contestant(
                "DuckDB, zstd:3",
                folder -> peer.execute("COPY (" + (allValid ? allRows() : DuckDb.validRowsOf(inputs)) + ") TO "
                        + DuckDb.literal(folder.resolve("out.parquet"))
                        + " (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 3)"));
    }

    Contestant avroRows() {
        return contestant(
                "parquet-java by Avro rows, zstd:3", folder -> AvroRows.merge(inputs, folder.resolve("out.parquet")));
    }

    /** The size of the last output of the contestant that ran this series. */
    Series size(Series times) {
        return Series.once(times.name(), "kB", Objects.requireNonNull(outputBytes.get(times.name())) / 1e3);
    }

    void check(String name, String rows) throws SQLException {
        Disagreement.requireEqual("The output of " + name, expected, judge.digest(rows));
    }

    private String allRows() {
        return DuckDb.rowsOf(inputs.stream().map(MergeInput::file).toList());
    }

    private Contestant contestant(String name, Contestant.Step merge) {
        return Contestant.of(name, merge, folder -> {
            List<Path> files = DuckDb.filesIn(folder);
            List<Long> crcs = new ArrayList<>();
            long bytes = 0;
            for (Path file : files) {
                crcs.add(Crc.of(file));
                bytes += Files.size(file);
            }
            outputBytes.put(name, bytes);
            // The same bytes need not be decoded again.
            if (checkedCrcs.add(crcs)) {
                check(name, DuckDb.rowsOf(files));
            }
        });
    }

    @Override
    public void close() throws SQLException {
        judge.close();
        peer.close();
    }
}
