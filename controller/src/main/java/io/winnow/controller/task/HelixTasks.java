package io.winnow.controller.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.zk.Coordination;
import io.winnow.controller.catalog.Catalog;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.json.Json;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.task.JobConfig;
import org.apache.helix.task.JobContext;
import org.apache.helix.task.TaskConfig;
import org.apache.helix.task.TaskDriver;
import org.apache.helix.task.TaskPartitionState;
import org.apache.helix.task.TaskUtil;
import org.apache.helix.task.Workflow;
import org.apache.helix.task.WorkflowContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes Helix match the task records: a workflow for each unfinished subtask, and none for any other. It keeps no
 * state, so the same pass is the recovery after a crash or a change of leader.
 *
 * <p>Each subtask is a workflow of its own, named after it. A shared queue would let one failure fail its neighbours,
 * and would grow one znode with the number of subtasks.
 */
public final class HelixTasks {
    private static final Logger LOG = LoggerFactory.getLogger(HelixTasks.class);
    private static final int MAX_ATTEMPTS = 3;
    private static final Duration TIMEOUT = Duration.ofHours(1);
    private static final int MAX_WORKFLOWS = 64;
    private static final String JOB = "job";
    private static final Set<String> ENDED = Set.of("COMPLETED", "FAILED", "ABORTED", "TIMED_OUT");

    private final HelixManager helix;
    private final TaskDriver driver;

    private record Recorded(TableLog log, TaskRecord task, int index) {
        SubtaskStatus status() {
            return task.subtasks().get(index).status();
        }
    }

    public HelixTasks(HelixManager helix) {
        this.helix = helix;
        this.driver = new TaskDriver(helix);
    }

    public void reconcile(Catalog catalog) {
        Set<String> workflows = workflows();
        Map<String, Recorded> records = new HashMap<>();
        Set<String> unreadable = catalog.forEachLog("load", log -> {
            for (TaskRecord task : log.state().tasks().values()) {
                for (int index = 0; index < task.subtasks().size(); index++) {
                    Recorded recorded = new Recorded(log, task, index);
                    if (!recorded.status().state().isFinal() || workflows.contains(task.subtaskId(index))) {
                        records.put(task.subtaskId(index), recorded);
                    }
                }
            }
        });
        for (String workflow : workflows) {
            Recorded recorded = records.remove(workflow);
            if (recorded != null) {
                settle(workflow, recorded);
            } else if (unreadable.isEmpty()) {
                driver.delete(workflow);
            }
        }
        records.values().stream()
                .sorted(Comparator.<Recorded, Instant>comparing(
                                recorded -> recorded.task().createdAt())
                        .thenComparingInt(Recorded::index))
                .limit(Math.max(0, MAX_WORKFLOWS - workflows.size()))
                .forEach(this::submit);
    }

    private Set<String> workflows() {
        HelixDataAccessor accessor = helix.getHelixDataAccessor();
        return Coordination.call(
                        () -> accessor.getChildNames(accessor.keyBuilder().resourceConfigs()))
                .stream()
                .filter(name -> name.startsWith("Task_") && !name.endsWith("_" + JOB))
                .collect(Collectors.toSet());
    }

    private void settle(String workflow, Recorded recorded) {
        WorkflowContext context = driver.getWorkflowContext(workflow);
        boolean ended = context != null
                && context.getWorkflowState() != null
                && ENDED.contains(context.getWorkflowState().name());
        if (ended && !recorded.status().state().isFinal()) {
            JobContext job = driver.getJobContext(TaskUtil.getNamespacedJobName(workflow, JOB));
            boolean timedOut = job != null && job.getPartitionState(0) == TaskPartitionState.TIMED_OUT;
            SubtaskRef ref = SubtaskRef.of(recorded.task(), recorded.index());
            // Read again: the minion reported its error after this pass began, but before Helix saw the attempt end.
            String why = timedOut
                    ? "Its last attempt ran for longer than " + TIMEOUT.toMinutes() + " minutes."
                    : requireNonNullElse(
                            ref.subtask(recorded.log().state()).status().error(),
                            "Its minion was lost on the last attempt.");
            if (!recorded.log()
                    .commit(TaskSteps.end(ref, timedOut ? TaskState.TIMEOUT : TaskState.FAILED, why))
                    .changes()
                    .isEmpty()) {
                LOG.error(
                        "Subtask {} of {} failed, and committed nothing: {}",
                        ref,
                        recorded.task().table().name(),
                        why);
            }
        }
        if (ended || recorded.status().state() == TaskState.CANCELLED) {
            driver.delete(workflow);
        }
    }

    private void submit(Recorded recorded) {
        SubtaskRef ref = SubtaskRef.of(recorded.task(), recorded.index());
        TaskConfig task = new TaskConfig.Builder()
                .setTaskId(ref.toString())
                .setCommand(HelixNames.TASK_COMMAND)
                .addConfig(HelixNames.SUBTASK_KEY, new String(Json.bytes(ref), UTF_8))
                .build();
        JobConfig.Builder job = new JobConfig.Builder()
                .addTaskConfigs(List.of(task))
                .setInstanceGroupTag(HelixNames.MINION_TAG)
                .setMaxAttemptsPerTask(MAX_ATTEMPTS)
                .setTimeoutPerTask(TIMEOUT.toMillis());
        // A controller that died half-way through this may have left the job without its workflow.
        HelixDataAccessor accessor = helix.getHelixDataAccessor();
        accessor.removeProperty(
                accessor.keyBuilder().resourceConfig(TaskUtil.getNamespacedJobName(ref.toString(), JOB)));
        driver.start(new Workflow.Builder(ref.toString()).addJob(JOB, job).build());
    }
}
