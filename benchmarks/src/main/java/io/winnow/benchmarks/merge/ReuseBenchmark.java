package io.winnow.benchmarks.merge;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import io.winnow.benchmarks.workload.Validity;
import io.winnow.benchmarks.workload.W;
import io.winnow.segment.MergeInput;
import io.winnow.spi.data.Codec;
import java.util.List;

public final class ReuseBenchmark implements Benchmark {
    @Override
    public String name() {
        return "merge-reuse";
    }

    @Override
    public String summary() {
        return "W fully valid, and with invalid rows in a tenth of its pages, beside DuckDB";
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        W w = W.of(bench);
        return List.of(
                compare("Invalid rows in a tenth of the pages", Validity.clustered(w), bench),
                compare("Fully valid", Validity.uniform(w, 1), bench));
    }

    private static Figure compare(String data, List<MergeInput> inputs, Bench bench) throws Exception {
        try (MergeJob job = new MergeJob(inputs, W.COLUMNS)) {
            List<Series> times = bench.inTurn(job.winnow(Codec.DEFAULT, 1), job.duckDb());
            return Figure.ratio(data + ", speed over DuckDB's", times.get(1), times.get(0))
                    .atLeast(5);
        }
    }
}
