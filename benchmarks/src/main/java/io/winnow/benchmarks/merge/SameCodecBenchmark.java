package io.winnow.benchmarks.merge;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import io.winnow.benchmarks.workload.Validity;
import io.winnow.benchmarks.workload.W;
import java.util.ArrayList;
import java.util.List;

public final class SameCodecBenchmark implements Benchmark {
    @Override
    public String name() {
        return "merge";
    }

    @Override
    public String summary() {
        return "W at 10, 50 and 90% valid on one thread at zstd:3, beside DuckDB and parquet-java";
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        W w = W.of(bench);
        List<Figure> figures = new ArrayList<>();
        for (int percent : List.of(10, 50, 90)) {
            try (MergeJob job = new MergeJob(Validity.uniform(w, percent / 100.0), W.COLUMNS)) {
                List<Series> times =
                        bench.withAtMost(1, 3).inTurn(job.winnow(MergeJob.ZSTD_3, 1), job.duckDb(), job.avroRows());
                figures.add(Figure.ratio(percent + "% valid, speed over DuckDB's", times.get(1), times.get(0))
                        .atLeast(1.5));
                figures.add(Figure.ratio(percent + "% valid, speed over parquet-java's", times.get(2), times.get(0))
                        .atLeast(4));
            }
        }
        return figures;
    }
}
