package io.winnow.controller.pinot;

import io.winnow.cluster.Plugins;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.policy.TaskPolicy;
import io.winnow.controller.task.TaskBook;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Pinot keeps a queue for each task type. Here a queue is the type's records in all logs, and whether it is stopped. */
public final class Queues {
    private final Leadership leadership;
    private final Plugins plugins;

    public Queues(Leadership leadership, Plugins plugins) {
        this.leadership = leadership;
        this.plugins = plugins;
    }

    /** Those that have a task on record or are stopped. */
    Set<String> types() {
        Set<String> types = new TreeSet<>(leadership.catalog().controls().stoppedTypes());
        all().forEach(job -> types.add(job.task().taskType()));
        return types;
    }

    /** A type whose plugin was removed exists for as long as its records do. */
    boolean exists(String taskType) {
        return plugins.types().contains(taskType) || types().contains(taskType);
    }

    List<Job> all() {
        Catalog catalog = leadership.catalog();
        return new TaskBook(catalog)
                .all().stream().map(task -> job(catalog, task)).toList();
    }

    /** Empty for a type that does not exist. */
    List<Job> ofType(String taskType) {
        return all().stream()
                .filter(job -> job.task().taskType().equals(taskType))
                .toList();
    }

    List<Job> ofExistingType(String taskType) {
        requireType(taskType);
        return ofType(taskType);
    }

    Optional<Job> find(String taskId) {
        Catalog catalog = leadership.catalog();
        return new TaskBook(catalog).find(taskId).map(task -> job(catalog, task));
    }

    Job get(String taskId) {
        Catalog catalog = leadership.catalog();
        return job(catalog, new TaskBook(catalog).get(taskId));
    }

    /** Empty once the table is deleted or redefined. */
    Optional<TableState> tableOf(Job job) {
        TableRef table = job.task().table();
        return leadership.catalog().log(table.name().toString()).state().find(table);
    }

    Optional<TaskPolicy> policyOf(Job job) {
        TaskRecord task = job.task();
        return tableOf(job)
                .map(table -> TaskPolicy.of(
                        table,
                        task.taskType(),
                        task.origin().overrides(),
                        leadership.catalog().controls()));
    }

    JobState state(String taskType) {
        if (!leadership.catalog().controls().stoppedTypes().contains(taskType)) {
            return JobState.IN_PROGRESS;
        }
        return ofType(taskType).stream().anyMatch(job -> job.state() == JobState.STOPPING)
                ? JobState.STOPPING
                : JobState.STOPPED;
    }

    void stop(String taskType) {
        requireType(taskType);
        leadership.catalog().updateControls(controls -> controls.withStoppedTypes(types -> types.add(taskType)));
    }

    void resume(String taskType) {
        requireType(taskType);
        clearStop(taskType);
    }

    void cleanUp(String taskType) {
        requireType(taskType);
        forget(task -> task.taskType().equals(taskType) && task.state().isFinal());
    }

    /** The stop goes with the queue, and goes last, so that nothing starts in between. */
    void drop(String taskType) {
        requireType(taskType);
        forget(task -> task.taskType().equals(taskType));
        clearStop(taskType);
    }

    /** A running attempt finds its record gone at its next heartbeat, and stops. */
    void delete(Job job) {
        new TaskBook(leadership.catalog())
                .commit(job.task(), TaskSteps.forget(task -> task.id().equals(job.id())));
    }

    private void clearStop(String taskType) {
        leadership.catalog().updateControls(controls -> controls.withStoppedTypes(types -> types.remove(taskType)));
    }

    private void forget(Predicate<TaskRecord> chosen) {
        Catalog catalog = leadership.catalog();
        catalog.states().stream()
                .flatMap(state -> state.tasks().values().stream().filter(chosen).limit(1))
                .forEach(task -> new TaskBook(catalog).commit(task, TaskSteps.forget(chosen)));
    }

    private void requireType(String taskType) {
        if (!exists(taskType)) {
            plugins.get(taskType);
        }
    }

    private static Job job(Catalog catalog, TaskRecord task) {
        return new Job(task, catalog.controls().stoppedTypes().contains(task.taskType()));
    }
}
