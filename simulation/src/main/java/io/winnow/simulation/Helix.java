package io.winnow.simulation;

import io.winnow.cluster.helix.Handover;
import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.helix.Minions;
import io.winnow.cluster.helix.Routing;
import io.winnow.cluster.zk.Fence;
import io.winnow.controller.policy.Supervision;
import io.winnow.controller.task.Courier;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.state.Dispatch;
import io.winnow.table.state.TableRef;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Membership and workflows. Like the real one, it goes on showing a dead process until that is replaced. */
final class Helix implements Routing, Courier {
    private static final int SLOTS = 2;

    final List<ServerNode> servers = new ArrayList<>();
    final List<MinionNode> minions = new ArrayList<>();

    private final Set<String> taskTypes;
    private final Map<String, Workflow> workflows = new LinkedHashMap<>();

    private static final class Workflow {
        final Dispatch dispatch;
        final List<SubtaskRef> subtasks = new ArrayList<>();
        boolean delivered;
        boolean ended;

        Workflow(Dispatch dispatch) {
            this.dispatch = dispatch;
        }
    }

    Helix(Set<String> taskTypes) {
        this.taskTypes = taskTypes;
    }

    /** Runs the minion's oldest workflow that has not been delivered, if there is one. */
    void deliver(MinionNode minion) {
        Optional<Workflow> next = workflows.values().stream()
                .filter(each -> !each.delivered && each.dispatch.minion().equals(minion.actor.name))
                .findFirst();
        next.ifPresent(workflow -> {
            workflow.delivered = true;
            minion.core
                    .attempts(new Handover(workflow.dispatch.id(), workflow.subtasks))
                    .forEach(Runnable::run);
            workflow.ended = !minion.actor.dead;
        });
    }

    List<Minions.Live> liveMinions() {
        return minions.stream()
                .map(minion -> new Minions.Live(
                        minion.actor.name, minion.session, true, Set.of(HelixNames.MINION_TAG), taskTypes, SLOTS))
                .toList();
    }

    @Override
    public Map<Integer, List<Routing.Endpoint>> replicas(TableRef table) {
        Map<Integer, List<Routing.Endpoint>> replicas = new TreeMap<>();
        for (ServerNode server : servers) {
            server.online.stream()
                    .filter(id -> id.table().equals(table))
                    .forEach(id -> replicas.computeIfAbsent(id.partition(), absent -> new ArrayList<>())
                            .add(server.endpoint));
        }
        return replicas;
    }

    @Override
    public List<Routing.Endpoint> servers() {
        return servers.stream().map(server -> server.endpoint).toList();
    }

    @Override
    public List<String> absentServers() {
        return List.of();
    }

    @Override
    public Map<String, Supervision.Workflow> list(Set<String> knownEnded) {
        Map<String, Supervision.Workflow> states = new LinkedHashMap<>();
        workflows.forEach(
                (id, each) -> states.put(id, each.ended ? Supervision.Workflow.ENDED : Supervision.Workflow.UNDER_WAY));
        return states;
    }

    @Override
    public void submit(Fence fence, Map<SubtaskRef, Dispatch> attempts) {
        if (!attempts.isEmpty() && fence.write(List.of())) {
            Map<String, Workflow> added = new LinkedHashMap<>();
            attempts.forEach((subtask, dispatch) -> added.computeIfAbsent(dispatch.id(), id -> new Workflow(dispatch))
                    .subtasks
                    .add(subtask));
            added.forEach(workflows::putIfAbsent);
        }
    }

    @Override
    public boolean delete(Fence fence, List<String> dispatchIds) {
        if (!dispatchIds.isEmpty() && fence.write(List.of())) {
            dispatchIds.forEach(workflows::remove);
        }
        return true;
    }
}
