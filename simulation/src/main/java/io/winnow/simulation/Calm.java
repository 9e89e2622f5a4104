package io.winnow.simulation;

import io.winnow.controller.catalog.ClusterControls;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.controller.task.Planner;
import io.winnow.simulation.Rows.Event;
import io.winnow.spi.plan.Plan;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import io.winnow.table.store.Layout;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** With no more faults, every write must get through, the backlog must drain, and the store must hold just what is needed. */
record Calm(Cluster cluster, Clients clients, Mishaps mishaps) {
    private static final int MAX_ROUNDS = 40;
    private static final Set<String> WAITING = Set.of("CLAIMED", "QUARANTINED", "DEAD_LETTER", "VALID_ROWS_UNKNOWN");

    void run() throws IOException {
        World world = cluster.world;
        cluster.disk.full = false;
        mishaps.heal();
        int rounds = 0;
        do {
            world.require(
                    ++rounds <= MAX_ROUNDS,
                    () -> "The backlog does not drain: " + unfinished().orElse(""));
            round();
            world.throwIfViolated();
        } while (unfinished().isPresent());
        requireRows();
        new Publications(cluster).withdraw();
        tidy();
        cluster.elect();
        cluster.restartServer(0, false);
        world.require(clients.compareReplicas(), () -> "A replica does not answer.");
        requireRows();
        world.require(
                cluster.leader().log().state().equals(cluster.witness.state()),
                () -> "A new leader loads another state than the one that was committed.");
        world.throwIfViolated();
    }

    private void round() {
        cluster.world.advance(Duration.ofHours(2));
        if (!cluster.disk.spoilt.isEmpty()) {
            cluster.repair();
            mishaps.restoreNamedDamage();
        }
        cluster.onLeader(null, "replays dead letters", leader -> {
            leader.repairs.retryAll(leader.catalog());
            leader.housekeeping.replayDeadLetters(leader.catalog());
        });
        cluster.helix.servers.forEach(cluster::follow);
        if (!clients.areAnswered()) {
            clients.repeat();
        }
        cluster.scenario.tasks().forEach(cluster::generate);
        for (int pass = 0;
                pass < MAX_ROUNDS && !cluster.witness.state().unfinishedTasks().isEmpty();
                pass++) {
            long before = cluster.witness.state().version();
            cluster.dispatch();
            cluster.helix.minions.forEach(cluster::work);
            if (cluster.witness.state().version() == before) {
                break;
            }
        }
        cluster.rescale();
    }

    /** What keeps the cluster from being at rest. */
    private Optional<String> unfinished() {
        LogState state = cluster.witness.state();
        if (!clients.areAnswered() || !cluster.witness.model.hasAllSent()) {
            return Optional.of("a write has not got through");
        }
        if (!state.unfinishedTasks().isEmpty()) {
            return Optional.of(state.unfinishedTasks().toString());
        }
        List<String> open = new ArrayList<>();
        for (Scenario.Task task : cluster.scenario.tasks()) {
            TableState table = state.table(task.table().type());
            open.add("there is no plan of " + task.type());
            cluster.onLeader(null, "looks for work", leader -> {
                Planner.Planned planned = leader.planner.plan(
                        state,
                        table,
                        task.type(),
                        TaskConfigs.of(ClusterControls.NONE).overlay(table.config(), task.type(), Map.of()));
                Plan plan = planned.plan();
                open.clear();
                if (!plan.subtasks().isEmpty()
                        || !plan.drop().isEmpty()
                        || table.upkeep().rescale() != null
                        || !Collections.disjoint(planned.skippedBy().keySet(), WAITING)) {
                    open.add(task.type() + " plans " + plan + " " + planned.problems());
                }
            });
            if (!open.isEmpty()) {
                return Optional.of(open.get(0));
            }
        }
        return Optional.empty();
    }

    private void requireRows() {
        Optional<List<Event>> rows = clients.read();
        cluster.world.require(rows.isPresent(), () -> "The table cannot be read.");
        cluster.world.require(
                rows.orElse(List.of()).stream().noneMatch(row -> Rows.isDoomed(row.key())),
                () -> "The purge has come to rest, and left rows behind.");
    }

    /** Journals empty after two snapshots. A file goes after its grace period, in the sweep after the one that forgets it. */
    private void tidy() {
        for (int pass = 0; pass < 3; pass++) {
            cluster.world.advance(Duration.ofHours(2));
            cluster.helix.servers.forEach(cluster::follow);
            cluster.sweep();
        }
        // A sweep's own commit can bring a manifest due, and the one that it outdates goes in the next sweep.
        cluster.sweep();
        if (!cluster.disk.spoilt.isEmpty()) {
            List<String> problems = cluster.repair();
            cluster.world.require(problems.isEmpty(), () -> "The files do not verify: " + problems);
        }
        Set<String> needed = cluster.witness.needed();
        List<Long> manifests = cluster.disk.files.keySet().stream()
                .filter(key -> key.endsWith(".manifest") && !cluster.disk.everSpoilt.contains(key))
                .map(key -> Layout.versionOf(key).orElseThrow())
                .toList();
        long base = manifests.size() < 2 ? 0 : manifests.get(manifests.size() - 2);
        List<String> leaked = cluster.disk.files.keySet().stream()
                .filter(key -> !needed.contains(key) && !isHistorySince(base, key))
                .toList();
        cluster.world.require(leaked.isEmpty(), () -> "These files leak: " + leaked);
        cluster.world.require(
                needed.stream().allMatch(cluster.disk::isSound),
                () -> "Damage is neither repaired nor reported: " + cluster.disk.spoilt.keySet());
    }

    private static boolean isHistorySince(long base, String key) {
        return (key.contains("/log/") || key.contains("/manifests/"))
                && Layout.versionOf(key).orElseThrow() >= base;
    }
}
