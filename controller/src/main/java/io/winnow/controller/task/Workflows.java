package io.winnow.controller.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.helix.Minions;
import io.winnow.cluster.zk.Coordination;
import io.winnow.controller.policy.Supervision;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.json.Json;
import io.winnow.table.state.Dispatch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.task.JobConfig;
import org.apache.helix.task.TaskConfig;
import org.apache.helix.task.TaskDriver;
import org.apache.helix.task.Workflow;
import org.apache.helix.task.WorkflowContext;

/**
 * Attempts in Helix: each is a workflow of one job of one task, for one minion.
 *
 * <p>A shared queue would let one failure fail its neighbours, and would grow one znode with the number of subtasks.
 * The controller names the minion because Helix's limit on concurrent tasks holds per job, not per minion.
 */
public final class Workflows {
    private static final String PREFIX = "Attempt_";
    private static final String JOB = "job";
    private static final Duration NEVER = Duration.ofDays(36_500);
    private static final Set<String> ENDED = Set.of("COMPLETED", "FAILED", "ABORTED", "TIMED_OUT");

    private final HelixManager helix;
    private final TaskDriver driver;

    public Workflows(HelixManager helix) {
        this.helix = helix;
        this.driver = new TaskDriver(helix);
    }

    /** By dispatch id. */
    Map<String, Supervision.Workflow> list() {
        HelixDataAccessor accessor = helix.getHelixDataAccessor();
        return Coordination.call(() -> accessor
                .getChildNames(accessor.keyBuilder().resourceConfigs())
                .stream()
                .filter(name -> name.startsWith(PREFIX) && !name.endsWith("_" + JOB))
                .collect(Collectors.toMap(name -> name.substring(PREFIX.length()), this::state)));
    }

    void submit(SubtaskRef subtask, Dispatch dispatch) {
        TaskConfig task = new TaskConfig.Builder()
                .setTaskId(dispatch.id())
                .setCommand(HelixNames.TASK_COMMAND)
                .addConfig(HelixNames.SUBTASK_KEY, new String(Json.bytes(subtask), UTF_8))
                .build();
        JobConfig.Builder job = new JobConfig.Builder()
                .addTaskConfigs(List.of(task))
                .setInstanceGroupTag(Minions.ownTag(dispatch.minion()))
                .setMaxAttemptsPerTask(1)
                // The controller times attempts out, since only it can take away the right to commit.
                .setTimeoutPerTask(NEVER.toMillis());
        // A controller that died half-way through this may have left the job without its workflow.
        helix.getHelixDataAccessor()
                .removeProperty(
                        helix.getHelixDataAccessor().keyBuilder().resourceConfig(PREFIX + dispatch.id() + "_" + JOB));
        driver.start(
                new Workflow.Builder(PREFIX + dispatch.id()).addJob(JOB, job).build());
    }

    void delete(String dispatchId) {
        driver.delete(PREFIX + dispatchId);
    }

    private Supervision.Workflow state(String name) {
        WorkflowContext context = driver.getWorkflowContext(name);
        return context != null
                        && context.getWorkflowState() != null
                        && ENDED.contains(context.getWorkflowState().name())
                ? Supervision.Workflow.ENDED
                : Supervision.Workflow.UNDER_WAY;
    }
}
