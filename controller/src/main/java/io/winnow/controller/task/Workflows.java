package io.winnow.controller.task;

import static java.util.Objects.requireNonNullElse;

import io.winnow.cluster.helix.Handover;
import io.winnow.cluster.helix.Minions;
import io.winnow.cluster.zk.Coordination;
import io.winnow.cluster.zk.Fence;
import io.winnow.controller.policy.Supervision;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.state.Dispatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.helix.BaseDataAccessor;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.HelixProperty;
import org.apache.helix.PropertyKey;
import org.apache.helix.PropertyPathBuilder;
import org.apache.helix.task.JobConfig;
import org.apache.helix.task.TargetState;
import org.apache.helix.task.TaskConstants;
import org.apache.helix.task.Workflow;
import org.apache.helix.task.WorkflowConfig;
import org.apache.helix.task.WorkflowContext;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.helix.zookeeper.datamodel.serializer.ZNRecordSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Attempts in Helix: each dispatch is a workflow of one job of one task, which brings one minion its subtasks.
 *
 * <p>A workflow costs hundreds of ZooKeeper operations and a task dozens, so attempts that begin together share one.
 * A shared queue would let one failure fail its neighbours, and would grow one znode with the number of subtasks.
 * The controller names the minion because Helix's limit on concurrent tasks holds per job, not per minion.
 *
 * <p>The configs are written here, and not by Helix's {@code TaskDriver}, whose writes are separate and unfenced: a crash
 * could leave half a workflow, and a deposed leader could delete its successor's.
 */
public final class Workflows implements Courier {
    private static final String PREFIX = "Attempt_";
    private static final String JOB = "job";
    private static final String JOB_SUFFIX = "_" + JOB;
    private static final Duration NEVER = Duration.ofDays(36_500);
    private static final Set<String> ENDED = Set.of("COMPLETED", "FAILED", "ABORTED", "TIMED_OUT");

    /** Keeps a transaction far below ZooKeeper's limit of 1 MB. A job's size grows with its subtasks and their names. */
    private static final int BYTES_AT_ONCE = 256 << 10;

    private final HelixManager helix;

    public Workflows(HelixManager helix) {
        this.helix = helix;
    }

    @Override
    public Map<String, Supervision.Workflow> list(Set<String> knownEnded) {
        return Coordination.call(() -> {
            Map<String, Supervision.Workflow> states = new HashMap<>();
            List<String> toRead = new ArrayList<>();
            for (String name : accessor().getChildNames(keys().resourceConfigs())) {
                if (name.startsWith(PREFIX) && !name.endsWith(JOB_SUFFIX)) {
                    String id = name.substring(PREFIX.length());
                    if (knownEnded.contains(id)) {
                        states.put(id, Supervision.Workflow.ENDED);
                    } else {
                        toRead.add(id);
                    }
                }
            }
            List<WorkflowContext> contexts = accessor()
                    .getProperty(
                            toRead.stream()
                                    .map(id -> keys().workflowContextZNode(PREFIX + id))
                                    .toList(),
                            true);
            for (int index = 0; index < toRead.size(); index++) {
                states.put(toRead.get(index), state(contexts.get(index)));
            }
            return states;
        });
    }

    @Override
    public void submit(Fence fence, Map<SubtaskRef, Dispatch> attempts) {
        if (attempts.isEmpty()) {
            return;
        }
        Set<String> existing = Set.copyOf(Coordination.call(() -> accessor().getChildNames(keys().resourceConfigs())));
        List<List<Fence.Write>> writes = new ArrayList<>();
        Map<Dispatch, List<SubtaskRef>> batches = new LinkedHashMap<>();
        attempts.forEach((subtask, dispatch) ->
                batches.computeIfAbsent(dispatch, absent -> new ArrayList<>()).add(subtask));
        batches.forEach((dispatch, subtasks) -> {
            String name = PREFIX + dispatch.id();
            writes.add(List.of(
                    write(name + JOB_SUFFIX, existing.contains(name + JOB_SUFFIX), job(dispatch, subtasks)),
                    write(name, false, workflow(name, TargetState.START))));
        });
        writeAll(fence, writes);
    }

    @Override
    public boolean delete(Fence fence, List<String> dispatchIds) {
        return writeAll(
                fence,
                dispatchIds.stream()
                        .map(id -> List.of(write(PREFIX + id, true, workflow(PREFIX + id, TargetState.DELETE))))
                        .toList());
    }

    /** Removes what has outlived its workflow: Helix may write a context back after deleting it, or stop half-way. */
    public void removeLeftovers() {
        String contexts =
                PropertyPathBuilder.propertyStore(helix.getClusterName()) + TaskConstants.REBALANCER_CONTEXT_ROOT;
        Coordination.call(() -> {
            BaseDataAccessor<ZNRecord> znodes = accessor().getBaseDataAccessor();
            // Listed before the workflows, so that those of a workflow made meanwhile cannot look left over.
            List<String> contextNames = requireNonNullElse(znodes.getChildNames(contexts, 0), List.of());
            Set<String> configs = Set.copyOf(accessor().getChildNames(keys().resourceConfigs()));
            Predicate<String> leftOver =
                    name -> name.startsWith(PREFIX) && !configs.contains(name.replace(JOB_SUFFIX, ""));
            contextNames.stream().filter(leftOver).forEach(name -> znodes.remove(contexts + "/" + name, 0));
            configs.stream().filter(leftOver).forEach(name -> accessor().removeProperty(keys().resourceConfig(name)));
            return true;
        });
    }

    private static JobConfig job(Dispatch dispatch, List<SubtaskRef> subtasks) {
        JobConfig job = new JobConfig.Builder()
                .setWorkflow(PREFIX + dispatch.id())
                .addTaskConfigs(List.of(new Handover(dispatch.id(), subtasks).config()))
                .setInstanceGroupTag(Minions.ownTag(dispatch.minion()))
                .setMaxAttemptsPerTask(1)
                // The controller times attempts out, since only it can take away the right to commit.
                .setTimeoutPerTask(NEVER.toMillis())
                .build();
        return new JobConfig(PREFIX + dispatch.id() + JOB_SUFFIX, job);
    }

    private static WorkflowConfig workflow(String name, TargetState target) {
        // Only the job's name reaches the workflow's config, but the builder insists on a valid job.
        JobConfig.Builder job =
                new JobConfig.Builder().setCommand(Handover.COMMAND).setNumberOfTasks(1);
        WorkflowConfig config =
                new Workflow.Builder(name).addJob(JOB, job).build().getWorkflowConfig();
        // A copy through the builder would parse and write the job's graph again, with a new JSON mapper each time.
        config.getRecord().setSimpleField(WorkflowConfig.WorkflowConfigProperty.TargetState.name(), target.name());
        return config;
    }

    private static Supervision.Workflow state(@Nullable WorkflowContext context) {
        return context != null
                        && context.getWorkflowState() != null
                        && ENDED.contains(context.getWorkflowState().name())
                ? Supervision.Workflow.ENDED
                : Supervision.Workflow.UNDER_WAY;
    }

    private Fence.Write write(String name, boolean exists, HelixProperty config) {
        return new Fence.Write(
                keys().resourceConfig(name).getPath(), exists, new ZNRecordSerializer().serialize(config.getRecord()));
    }

    private static boolean writeAll(Fence fence, List<List<Fence.Write>> byWorkflow) {
        boolean all = true;
        for (List<Fence.Write> transaction : transactions(byWorkflow)) {
            all &= fence.write(transaction);
        }
        return all;
    }

    /** No job is parted from its workflow. */
    static List<List<Fence.Write>> transactions(List<List<Fence.Write>> byWorkflow) {
        List<List<Fence.Write>> transactions = new ArrayList<>();
        int room = 0;
        for (List<Fence.Write> writes : byWorkflow) {
            int bytes = writes.stream()
                    .mapToInt(write -> write.path().length() + write.data().length)
                    .sum();
            if (bytes > room) {
                transactions.add(new ArrayList<>());
                room = BYTES_AT_ONCE;
            }
            transactions.get(transactions.size() - 1).addAll(writes);
            room -= bytes;
        }
        return transactions;
    }

    private HelixDataAccessor accessor() {
        return helix.getHelixDataAccessor();
    }

    private PropertyKey.Builder keys() {
        return accessor().keyBuilder();
    }
}
