package io.winnow.benchmarks.tasks;

import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.cluster.ClusterAddress;
import io.winnow.cluster.Parts;
import io.winnow.cluster.helix.Membership;
import io.winnow.cluster.zk.ZooKeeperNode;
import io.winnow.cluster.zk.ZooKeeperSettings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.helix.HelixManager;
import org.apache.helix.task.JobConfig;
import org.apache.helix.task.JobQueue;
import org.apache.helix.task.Task;
import org.apache.helix.task.TaskDriver;
import org.apache.helix.task.TaskResult;
import org.apache.helix.task.TaskState;
import org.apache.helix.task.TaskStateModelFactory;
import org.apache.helix.task.Workflow;
import org.apache.helix.task.WorkflowConfig;
import org.apache.helix.task.WorkflowContext;

/** Helix's task framework alone, on a ZooKeeper of its own with the settings of Winnow's. */
final class BareHelix implements AutoCloseable {
    private static final String COMMAND = "NoOp";
    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final int POLL_MILLIS = 10;

    private final Parts parts;
    private final TaskDriver driver;
    private final Semaphore executions;
    private int workflows;

    /** How tasks are divided into jobs, and jobs into workflows. */
    enum Shape {
        ONE_JOB("one job", Integer.MAX_VALUE),
        LARGE_JOBS("one workflow of jobs of 100", 100),
        QUEUE("a queue of jobs of 5", 5),
        WORKFLOWS("workflows of 5", 5);

        final String label;
        private final int tasksPerJob;

        Shape(String label, int tasksPerJob) {
            this.label = label;
            this.tasksPerJob = tasksPerJob;
        }
    }

    private BareHelix(Parts parts, TaskDriver driver, Semaphore executions) {
        this.parts = parts;
        this.driver = driver;
        this.executions = executions;
    }

    static BareHelix start(Path dataDir, int workers, int threadsEach) throws IOException {
        return Parts.start(parts -> {
            ZooKeeperNode zooKeeper = parts.add(ZooKeeperNode.start(new ZooKeeperSettings("127.0.0.1", 0, dataDir)));
            ClusterAddress cluster = new ClusterAddress(zooKeeper.connectString(), "BareHelix");
            Membership controller = parts.add(Membership.ofController(cluster, "controller"));
            Semaphore executions = new Semaphore(0);
            for (int index = 0; index < workers; index++) {
                // Helix wants an address for each worker, and never calls it.
                Membership worker = parts.add(Membership.ofParticipant(
                        cluster,
                        "worker_" + index,
                        URI.create("http://127.0.0.1:" + index),
                        "worker",
                        config -> config.setTargetTaskThreadPoolSize(threadsEach)));
                HelixManager helix = worker.manager();
                TaskStateModelFactory tasks =
                        new TaskStateModelFactory(helix, Map.of(COMMAND, context -> new NoOp(executions)));
                parts.onClose(tasks::shutdown);
                helix.getStateMachineEngine().registerStateModelFactory("Task", tasks);
                worker.connect();
            }
            return new BareHelix(parts, new TaskDriver(controller.manager()), executions);
        });
    }

    /**
     * Seconds from the first submission until the last task runs. Helix has yet to record that, which is in its favour.
     *
     * @param slots the most tasks of one job on one worker
     */
    double run(Shape shape, int tasks, int slots) throws Exception {
        List<JobConfig.Builder> jobs = new ArrayList<>();
        for (int left = tasks; left > 0; left -= shape.tasksPerJob) {
            jobs.add(new JobConfig.Builder()
                    .setCommand(COMMAND)
                    .setNumberOfTasks(Math.min(left, shape.tasksPerJob))
                    .setNumConcurrentTasksPerInstance(slots)
                    .setIgnoreDependentJobFailure(true));
        }
        List<String> names = new ArrayList<>();
        double seconds = Contestant.time(() -> {
            names.addAll(submit(shape, jobs));
            if (!executions.tryAcquire(tasks, TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
                throw new IllegalStateException("Helix did not run all tasks within " + TIMEOUT);
            }
        });
        for (String name : names) {
            await(() -> allCompleted(name), name + " to complete");
        }
        names.forEach(driver::delete);
        await(() -> driver.getWorkflows().isEmpty(), "the workflows to be deleted");
        Disagreement.requireEqual("Tasks that Helix ran twice", 0, executions.drainPermits());
        return seconds;
    }

    private List<String> submit(Shape shape, List<JobConfig.Builder> jobs) {
        return switch (shape) {
            case ONE_JOB, LARGE_JOBS -> List.of(start(new Workflow.Builder(newName()), jobs));
            case QUEUE -> List.of(start(new JobQueue.Builder(newName()), jobs));
            case WORKFLOWS ->
                jobs.stream()
                        .map(job -> start(new Workflow.Builder(newName()), List.of(job)))
                        .toList();
        };
    }

    /** A queue that is started full spares Helix a rewrite of it for each job. */
    private String start(Workflow.Builder builder, List<JobConfig.Builder> jobs) {
        builder.setWorkflowConfig(new WorkflowConfig.Builder()
                .setParallelJobs(Integer.MAX_VALUE)
                .setAllowOverlapJobAssignment(true)
                .build());
        for (int index = 0; index < jobs.size(); index++) {
            if (builder instanceof JobQueue.Builder queue) {
                queue.enqueueJob("job" + index, jobs.get(index));
            } else {
                builder.addJob("job" + index, jobs.get(index));
            }
        }
        Workflow workflow = builder.build();
        driver.start(workflow);
        return workflow.getName();
    }

    private boolean allCompleted(String workflow) {
        WorkflowContext context = driver.getWorkflowContext(workflow);
        return context != null && context.getJobStates().values().stream().allMatch(TaskState.COMPLETED::equals);
    }

    private static void await(BooleanSupplier condition, String what) throws InterruptedException {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException("Waited " + TIMEOUT + " for " + what);
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    private String newName() {
        return "workflow" + workflows++;
    }

    @Override
    public void close() {
        parts.close();
    }

    private record NoOp(Semaphore executions) implements Task {
        @Override
        public TaskResult run() {
            executions.release();
            return new TaskResult(TaskResult.Status.COMPLETED, "");
        }

        @Override
        public void cancel() {
            // It is over at once.
        }
    }
}
