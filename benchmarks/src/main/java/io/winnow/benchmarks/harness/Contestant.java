package io.winnow.benchmarks.harness;

import java.nio.file.Path;

/** The product or a peer, doing one job. */
public record Contestant(String name, Lap lap) {
    public interface Lap {
        /** Does the job once, with an empty folder of its own, and says how long the part that counts took. */
        double seconds(Path folder) throws Exception;
    }

    public interface Step {
        void run(Path folder) throws Exception;
    }

    public interface Work {
        void run() throws Exception;
    }

    /** Only the job is timed. */
    public static Contestant of(String name, Step job, Step check) {
        return new Contestant(name, folder -> {
            double seconds = time(() -> job.run(folder));
            check.run(folder);
            return seconds;
        });
    }

    public static double time(Work work) throws Exception {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
