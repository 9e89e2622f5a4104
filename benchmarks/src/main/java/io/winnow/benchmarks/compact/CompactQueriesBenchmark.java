package io.winnow.benchmarks.compact;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import java.util.Arrays;
import java.util.List;

/** Shows which query {@link CompactBenchmark} must have as its peer. */
public final class CompactQueriesBenchmark implements Benchmark {
    @Override
    public String name() {
        return "compact-sql";
    }

    @Override
    public String summary() {
        return "The time and memory of each of DuckDB's deduplicating queries, on the input of compact";
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        Race race = new Race(bench);
        return bench
                .withAtMost(0, 1)
                .inTurn(Arrays.stream(DuckQuery.values()).map(race::duckDb).toArray(Contestant[]::new))
                .stream()
                .<Series>mapMulti((times, series) -> {
                    series.accept(times);
                    series.accept(race.memory(times));
                })
                .map(Figure::of)
                .toList();
    }
}
