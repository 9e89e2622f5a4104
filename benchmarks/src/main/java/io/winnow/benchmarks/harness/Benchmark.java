package io.winnow.benchmarks.harness;

import java.util.List;

/** One name that {@code bin/benchmark} takes. Found by {@link java.util.ServiceLoader}, and run in a JVM of its own. */
public interface Benchmark {
    String name();

    /** What it compares, in one line. */
    String summary();

    /** Whether it is run when no name is given. */
    default boolean isRunByDefault() {
        return true;
    }

    default List<String> jvmOptions() {
        return List.of("-Xmx4g");
    }

    /** @throws Disagreement if an output is not what the peers' is, in which case no figure counts */
    List<Figure> run(Bench bench) throws Exception;
}
