package io.winnow.benchmarks.merge;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import io.winnow.benchmarks.workload.Validity;
import io.winnow.benchmarks.workload.W;
import io.winnow.spi.data.Codec;
import java.util.List;

public final class CoresBenchmark implements Benchmark {
    @Override
    public String name() {
        return "merge-cores";
    }

    @Override
    public String summary() {
        return "One merge of W at 50% valid on two threads, beside one";
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        try (MergeJob job = new MergeJob(Validity.uniform(W.of(bench), 0.5), W.COLUMNS)) {
            List<Series> times =
                    bench.withTimesAsManyRuns(2).inTurn(job.winnow(Codec.DEFAULT, 1), job.winnow(Codec.DEFAULT, 2));
            return List.of(Figure.ratio("Speed on two threads over that on one", times.get(0), times.get(1))
                    .atLeast(1.7));
        }
    }
}
