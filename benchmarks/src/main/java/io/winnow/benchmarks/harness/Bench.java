package io.winnow.benchmarks.harness;

import io.winnow.cluster.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a benchmark is run with.
 *
 * @param home the checkout
 * @param scale the share of the full amount of data. Targets hold only at 1
 * @param warmUps rounds that are run and checked first, and not counted
 * @param flights the flights of January 2001, if the user has them
 */
public record Bench(Path home, Path workDir, double scale, int warmUps, int runs, Optional<Path> flights) {
    public interface Maker {
        void fill(Path folder) throws Exception;
    }

    public int scaled(int full) {
        return (int) Math.max(1, Math.round(full * scale));
    }

    /** For contestants that are slow, or that start a new process each time and so gain nothing by warming up. */
    public Bench withAtMost(int warmUps, int runs) {
        return new Bench(home, workDir, scale, Math.min(warmUps, this.warmUps), Math.min(runs, this.runs), flights);
    }

    /** For contestants that are quick. */
    public Bench withTimesAsManyRuns(int factor) {
        return new Bench(home, workDir, scale, warmUps * factor, runs * factor, flights);
    }

    public Scratch scratch() throws IOException {
        return Scratch.under(workDir.resolve("scratch"));
    }

    /** Input that is made once and kept between runs. Its name must hold all that its content depends on. */
    public Path cached(String name, Maker maker) throws Exception {
        Path folder = workDir.resolve(name);
        if (!Files.exists(folder)) {
            try (Scratch scratch = scratch()) {
                note("making " + name);
                maker.fill(scratch.path());
                Files.move(scratch.path(), folder, StandardCopyOption.ATOMIC_MOVE);
            }
        }
        return folder;
    }

    /** Each round runs every contestant once, so that a drift in the machine's speed falls on all alike. */
    public List<Series> inTurn(Contestant... contestants) throws Exception {
        List<List<Double>> samples = new ArrayList<>();
        for (int round = -warmUps; round < runs; round++) {
            for (int index = 0; index < contestants.length; index++) {
                if (samples.size() == index) {
                    samples.add(new ArrayList<>());
                }
                double sample = runOnce(contestants[index]);
                if (round >= 0) {
                    samples.get(index).add(sample);
                }
            }
        }
        List<Series> series = new ArrayList<>();
        for (int index = 0; index < contestants.length; index++) {
            series.add(new Series(contestants[index].name(), "s", samples.get(index)));
        }
        return series;
    }

    private double runOnce(Contestant contestant) throws Exception {
        try (Scratch scratch = scratch()) {
            System.gc();
            return contestant.lap().seconds(scratch.path());
        }
    }

    /** Progress, on standard error. */
    public void note(String text) {
        System.err.println("  " + text);
    }
}
