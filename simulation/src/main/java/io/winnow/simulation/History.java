package io.winnow.simulation;

import io.winnow.cluster.Loop;
import io.winnow.table.config.FileSources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Random steps under faults, and then calm, in which the cluster must come to rest. */
final class History {
    private static final List<Double> FAULT_RATES = List.of(0.001, 0.004, 0.01, 0.02);

    private final Cluster cluster;
    private final World world;
    private final Clients clients;
    private final Mishaps mishaps;
    /** Each as often as its weight says. */
    private final List<Loop.Job> steps = new ArrayList<>();

    History(Cluster cluster) {
        this.cluster = cluster;
        this.world = cluster.world;
        this.clients = new Clients(cluster);
        this.mishaps = new Mishaps(cluster);
        Dice dice = world.dice;
        add(16, clients::append);
        add(cluster.scenario.has(FileSources.TASK_TYPE) ? 4 : 0, clients::dropFile);
        add(6, clients::read);
        add(2, clients::compareReplicas);
        add(12, () -> {
            cluster.generate(dice.among(cluster.scenario.tasks()));
            cluster.dispatch();
        });
        add(6, cluster::dispatch);
        add(16, () -> cluster.work(dice.among(cluster.helix.minions)));
        add(8, () -> cluster.follow(dice.among(cluster.helix.servers)));
        add(5, cluster::rescale);
        add(6, cluster::sweep);
        // Published files are spared, so most histories leave the sweeper all its chances to go wrong.
        add(dice.chance(0.25) ? 6 : 0, new Publications(cluster)::publish);
        add(1, cluster::compactManifest);
        add(1, cluster::repair);
        add(
                6,
                () -> world.advance(
                        Duration.ofSeconds(dice.chance(0.7) ? dice.between(1, 30) : dice.between(300, 1_800))));
        add(14, mishaps::heal);
        add(4, mishaps::strike);
        add(1, mishaps::restoreNamedDamage);
        add(6, mishaps::abandonNamedDamage);
        add(4, this::deliverStraggler);
    }

    void run() throws IOException {
        Files.createDirectories(cluster.scenario.incoming());
        cluster.start();
        world.meanwhile = this::step;
        world.faultRate = world.dice.among(FAULT_RATES);
        for (int left = world.dice.between(30, 90); left > 0; left--) {
            step();
            world.throwIfViolated();
        }
        world.faultRate = 0;
        world.note("the faults stop");
        new Calm(cluster, clients, mishaps).run();
    }

    private void add(int weight, Loop.Job step) {
        steps.addAll(Collections.nCopies(weight, step));
    }

    private void step() {
        try {
            world.dice.among(steps).run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void deliverStraggler() {
        if (cluster.network.hasStraggler()) {
            cluster.attempt(new Actor("the network", false), "finds an old request", cluster.network::deliverStraggler);
        }
    }
}
