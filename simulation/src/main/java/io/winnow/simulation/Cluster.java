package io.winnow.simulation;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.Loop;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.http.Leader;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.controller.integrity.Verifier;
import io.winnow.controller.task.Run;
import io.winnow.spi.TaskPlugin;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Findings;
import io.winnow.table.state.TableRef;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A leader, two servers and two minions around one log, and the steps that each can take. */
final class Cluster {
    private static final List<TaskPlugin> BUILT_IN = Plugins.builtIn();

    final World world;
    final Scenario scenario;
    final Path folder;
    final Plugins plugins;
    final Disk disk;
    final Coordinator coordinator;
    final Network network;
    final Helix helix;
    final Witness witness;

    private final Sabotage sabotage;
    private @Nullable Leading leader;
    private int disks;

    @FunctionalInterface
    interface Job {
        void run(Leading leader) throws IOException;
    }

    Cluster(World world, Scenario scenario, Sabotage sabotage, Path folder) {
        this.world = world;
        this.scenario = scenario;
        this.sabotage = sabotage;
        this.folder = folder;
        List<TaskPlugin> types = new ArrayList<>(BUILT_IN.stream()
                .map(plugin -> FaultyMerge.around(plugin, world))
                .toList());
        Scenario.Guest guest = scenario.guest();
        if (guest != null) {
            // The guest may be on the class path as a service too.
            types.removeIf(plugin -> plugin.taskType().equals(guest.plugin().taskType()));
            types.add(guest.plugin());
        }
        plugins = new Plugins(types).withPurgers(List.of(Rows.PURGER));
        disk = new Disk(world, folder);
        coordinator = new Coordinator(world);
        network = new Network(world, sabotage);
        helix = new Helix(plugins.types());
        witness = new Witness(world, disk, new Model(world, scenario));
        coordinator.onMoved = witness::see;
        disk.beforeDelete = witness::requireUnneeded;
    }

    void start() throws IOException {
        for (int index = 0; index < 2; index++) {
            helix.servers.add(new ServerNode(this, "server" + index, newDisk()));
            helix.minions.add(new MinionNode(this, "minion" + index));
        }
        elect();
        leader().log()
                .commit((state, now) -> scenario.definitions(leader().planner.check()));
        helix.servers.forEach(this::follow);
    }

    Leading leader() {
        return requireNonNull(leader);
    }

    Leader leaderAddress() {
        return new Leader(leader().url, leader().term.number);
    }

    /** The old leader, if it lives, is not told. */
    void elect() throws IOException {
        leader = new Leading(this, Duration.ofSeconds(world.dice.between(-600, 600)));
        world.note(leader.actor.name + " leads");
    }

    /** A real restart cannot share a folder with a call that is still unwinding, so a paused server is left as it is. */
    void restartServer(int index, boolean keepDisk) {
        ServerNode old = helix.servers.get(index);
        if (old.actor.pauses == 0) {
            world.fault(keepDisk ? "server restart" : "server rebuild", old.actor.name);
            old.actor.dead = true;
            ServerNode next = new ServerNode(this, old.actor.name, keepDisk ? old.folder : newDisk());
            helix.servers.set(index, next);
            follow(next);
        }
    }

    void restartMinion(int index) {
        MinionNode old = helix.minions.get(index);
        old.actor.dead = true;
        helix.minions.set(index, new MinionNode(this, old.actor.name));
    }

    void follow(ServerNode server) {
        attempt(server.actor, "follows", () -> {
            server.assign(witness.state().tables().values().stream()
                    .flatMap(table -> IntStream.range(
                                    0, table.config().partitioning().count())
                            .mapToObj(partition -> new PartitionId(TableRef.of(table), partition)))
                    .toList());
            server.core.tail();
        });
    }

    void work(MinionNode minion) {
        attempt(minion.actor, "works", () -> helix.deliver(minion));
    }

    void generate(Scenario.Task task) {
        onLeader(
                "plan",
                "runs " + task.type(),
                leading -> sabotage.generate(
                        leading,
                        task.table(),
                        task.type(),
                        () -> leading.launcher.launch(
                                leading.catalog(), Run.of(task.table(), task.type(), Run.Trigger.MANUAL_TRIGGER))));
    }

    void dispatch() {
        onLeader("dispatch", "dispatches", leading -> leading.dispatcher.reconcile(leading.catalog()));
    }

    void rescale() {
        if (witness.state().tables().values().stream()
                .anyMatch(table -> table.upkeep().rescale() != null)) {
            onLeader("plan", "follows up the rescale", leading -> leading.launcher.followUpRescales(leading.catalog()));
            onLeader("switch", "tries the switch", leading -> leading.rescaler.switchReadyTables(leading.catalog()));
        }
    }

    void sweep() {
        onLeader("sweep", "sweeps", leading -> leading.housekeeping.sweep(leading.catalog(), leading.log()));
    }

    void compactManifest() {
        onLeader(
                "sweep",
                "compacts the log",
                leading -> leading.housekeeping.compactManifest(leading.catalog(), leading.log()));
    }

    /** Returns the problems that are left. */
    List<String> repair() {
        List<String> problems = new ArrayList<>();
        onLeader("sweep", "verifies the files", leading -> {
            for (TableName table : scenario.tables()) {
                Findings findings = new Verifier(leading.repairs, leading.reads, leading.housekeeping)
                        .checkFiles(leading.catalog(), leading.log(), table);
                findings.repaired().forEach(file -> world.count("repair by verify"));
                problems.addAll(findings.problems());
            }
        });
        return problems;
    }

    /** @param lock jobs with the same one take turns; null for one that runs beside its like */
    void onLeader(@Nullable String lock, String what, Job job) {
        Leading leading = leader();
        if (lock == null || leading.underWay.add(lock)) {
            try {
                attempt(leading.actor, what, () -> job.run(leading));
            } finally {
                leading.underWay.remove(lock);
            }
        }
    }

    /** A refusal or a failed call is an answer. Any other exception is a fault of the product's. */
    void attempt(Actor actor, String what, Loop.Job job) {
        if (!actor.answers()) {
            return;
        }
        world.note(actor.name + " " + what);
        try {
            world.as(actor, () -> {
                job.run();
                return true;
            });
        } catch (WinnowException e) {
            world.note(actor.name + " is told " + e.code());
            world.require(e.code() != ErrorCode.PLUGIN_FAULT, () -> String.valueOf(e.getMessage()));
        } catch (IOException | UncheckedIOException e) {
            world.note(actor.name + " fails");
        } catch (RuntimeException e) {
            world.violate(actor.name + " " + what + ", and fails with " + e, e);
        }
    }

    private Path newDisk() {
        return folder.resolve("disk" + disks++);
    }
}
