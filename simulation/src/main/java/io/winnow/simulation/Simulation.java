package io.winnow.simulation;

import io.winnow.cluster.Scratch;
import io.winnow.spi.TaskPlugin;
import io.winnow.table.ambient.Ambient;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs Winnow's own commit, fold, task and sweep code on one thread, under faults, and holds every read against a plain
 * model. A seed always gives the same history.
 */
public final class Simulation {
    static final double RARELY = 0.001;

    /** Each as often as it is to be drawn. */
    private final List<TableKind> kinds;

    private final double slowFeatures;
    private final Scenario.@Nullable Guest guest;
    private final Sabotage sabotage;

    Simulation(List<TableKind> kinds, double slowFeatures, Scenario.@Nullable Guest guest, Sabotage sabotage) {
        this.kinds = List.copyOf(kinds);
        this.slowFeatures = slowFeatures;
        this.guest = guest;
        this.sabotage = sabotage;
    }

    public static Simulation ofBuiltInTasks() {
        List<TableKind> kinds = new ArrayList<>(List.of(TableKind.ROLLED_UP));
        kinds.addAll(Collections.nCopies(30, TableKind.KEYLESS));
        kinds.addAll(Collections.nCopies(40, TableKind.PARTIAL_UPSERT));
        kinds.addAll(Collections.nCopies(129, TableKind.UPSERT));
        return new Simulation(kinds, RARELY, null, Sabotage.NONE);
    }

    /** A task type that must leave the visible rows as they are. Built-in ones run beside it. */
    public static Simulation of(TaskPlugin plugin, Map<String, String> settings, TableKind first, TableKind... more) {
        return new Simulation(
                List.copyOf(EnumSet.of(first, more)), RARELY, new Scenario.Guest(plugin, settings), Sabotage.NONE);
    }

    /**
     * Returns how often each thing happened, such as {@code "crash"} or {@code "committed PurgeTask"}.
     *
     * @throws AssertionError for the first seed that breaks a guarantee, with the end of its history
     */
    public SortedMap<String, Long> run(long firstSeed, int seeds) {
        SortedMap<String, Long> counts = new TreeMap<>();
        for (long seed = firstSeed; seed < firstSeed + seeds; seed++) {
            run(seed, event -> {}).forEach((what, count) -> counts.merge(what, count, Long::sum));
        }
        return counts;
    }

    /** Tells each event of one history as it happens. */
    public Map<String, Long> run(long seed, Consumer<String> events) {
        World world = new World(seed, events);
        try (Closeable ambient = Ambient.simulate(world);
                Scratch folder = Scratch.under(Path.of(System.getProperty("java.io.tmpdir")))) {
            Scenario scenario = Stream.generate(
                            () -> Scenario.draw(world.dice, kinds, slowFeatures, guest, folder.path()))
                    .filter(sabotage::suits)
                    .findFirst()
                    .orElseThrow();
            world.note(scenario.toString());
            new History(new Cluster(world, scenario, sabotage, folder.path())).run();
            world.count("histories");
            return world.counts;
        } catch (IOException | RuntimeException e) {
            throw new AssertionError("Seed " + seed + ": " + e.getMessage() + "\n" + world.lastEvents(), e);
        }
    }
}
