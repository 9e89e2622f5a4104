package io.winnow.benchmarks.compact;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import java.util.List;

/** The peer is the fastest of {@link CompactQueriesBenchmark}. */
public final class CompactBenchmark implements Benchmark {
    @Override
    public String name() {
        return "compact";
    }

    @Override
    public String summary() {
        return "bin/winnow compact --key on 20 million rows, half superseded, against DuckDB's fastest query";
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        Race race = new Race(bench);
        List<Series> times = bench.withAtMost(0, 3).inTurn(race.winnow(), race.duckDb(DuckQuery.BIT_STRING));
        Series winnow = times.get(0);
        Series duck = times.get(1);
        return List.of(
                Figure.ratio("Speed against DuckDB", duck, winnow).atLeast(2),
                Figure.ratio("Peak resident memory against DuckDB", race.memory(winnow), race.memory(duck))
                        .atMost(0.5),
                Figure.ratio("Output size against DuckDB", race.outputSize(winnow), race.outputSize(duck)));
    }
}
