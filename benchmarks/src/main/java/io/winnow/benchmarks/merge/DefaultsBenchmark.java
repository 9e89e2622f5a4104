package io.winnow.benchmarks.merge;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import io.winnow.benchmarks.workload.Validity;
import io.winnow.benchmarks.workload.W;
import io.winnow.spi.data.Codec;
import java.util.ArrayList;
import java.util.List;

public final class DefaultsBenchmark implements Benchmark {
    @Override
    public String name() {
        return "merge-defaults";
    }

    @Override
    public String summary() {
        return "Winnow's defaults beside DuckDB at zstd:3, on W and on the flights";
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        W w = W.of(bench);
        List<Figure> figures = new ArrayList<>();
        for (int percent : List.of(10, 50, 90)) {
            try (MergeJob job = new MergeJob(Validity.uniform(w, percent / 100.0), W.COLUMNS)) {
                figures.addAll(compare("W at " + percent + "% valid", job, bench.withAtMost(1, 5)));
            }
        }
        Flights flights = Flights.of(bench);
        try (MergeJob job = new MergeJob(flights.inputs(), Flights.COLUMNS)) {
            // A run takes milliseconds, so it takes many more to warm up and to give a steady median.
            figures.addAll(compare(flights.name(), job, bench.withTimesAsManyRuns(10)));
        }
        return figures;
    }

    private static List<Figure> compare(String data, MergeJob job, Bench bench) throws Exception {
        List<Series> times = bench.inTurn(job.winnow(Codec.DEFAULT, 1), job.duckDb());
        return List.of(
                Figure.ratio(data + ", speed over DuckDB's", times.get(1), times.get(0))
                        .atLeast(2),
                Figure.ratio(data + ", size over DuckDB's", job.size(times.get(0)), job.size(times.get(1)))
                        .atMost(1));
    }
}
