package io.winnow.cli.run;

import static java.util.Objects.requireNonNullElse;

import io.winnow.cli.client.Answers;
import io.winnow.cli.client.Target;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Text;
import io.winnow.controller.policy.TableFilter;
import io.winnow.spi.data.TableType;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run over some tables, for a cron job. Tables take turns in rounds, and one that fails does not stop the others. */
public record OneShot(WinnowClient client, Watch watch, Mode mode, Scope scope) {
    /** A null does not narrow the run. */
    public record Scope(
            @Nullable String table,
            @Nullable TableFilter tables,
            @Nullable String taskType,
            @Nullable String taskId) {
        boolean takes(String suffixedName) {
            return tables == null || tables.takes(suffixedName);
        }
    }

    public Report run() throws InterruptedException {
        List<String> problems = new ArrayList<>();
        List<TargetRun> runs = (mode == Mode.EXECUTE ? withPlannedTasks() : configured(problems))
                .stream()
                        .map(target -> new TargetRun(target, client, watch, scope.taskId()))
                        .toList();
        switch (mode) {
            case SCHEDULE -> {
                while (runs.stream().anyMatch(TargetRun::isActive)) {
                    each(runs, TargetRun::planOneTask);
                }
            }
            case EXECUTE -> execute(runs);
            case SCHEDULE_AND_EXECUTE -> {
                while (runs.stream().anyMatch(TargetRun::isActive)) {
                    wakeNeighbours(runs);
                    execute(runs);
                    each(runs, TargetRun::plan);
                }
            }
        }
        runs.forEach(run -> problems.addAll(run.problems()));
        return new Report(mode, runs.stream().map(TargetRun::outcome).toList(), List.copyOf(problems));
    }

    /** One type's work may make some for another, so the types of a name come to rest only together. */
    private static void wakeNeighbours(List<TargetRun> runs) {
        Set<String> busy = runs.stream()
                .filter(TargetRun::isActive)
                .map(TargetRun::rawName)
                .collect(Collectors.toSet());
        runs.stream().filter(run -> busy.contains(run.rawName())).forEach(TargetRun::wake);
    }

    /** All are released before any is awaited, so that they share the minions. */
    private static void execute(List<TargetRun> runs) throws InterruptedException {
        each(runs, TargetRun::release);
        each(runs, TargetRun::awaitReleased);
    }

    private static void each(List<TargetRun> runs, TargetRun.Step step) throws InterruptedException {
        for (TargetRun run : runs) {
            run.attempt(step);
        }
    }

    private List<Target> configured(List<String> problems) {
        List<String> tables;
        if (scope.table() == null) {
            Answers.TableNames names = client.tables();
            tables = names.tables().stream().filter(scope::takes).toList();
            problems.addAll(names.problemsOf(
                    name -> Stream.of(TableType.values()).anyMatch(type -> scope.takes(name + "_" + type))));
        } else {
            tables = List.of(scope.table());
        }
        List<Target> targets = tables.stream()
                .flatMap(table -> client.targets(table).stream())
                .filter(target -> scope.taskType() == null || scope.taskType().equals(target.taskType()))
                .toList();
        if (targets.isEmpty() && (scope.table() != null || scope.tables() != null || scope.taskType() != null)) {
            throw new WinnowException(
                    ErrorCode.NOT_FOUND,
                    Text.safe("No table%s has %s under task.taskTypeConfigsMap."
                            .formatted(
                                    scope.table() == null
                                            ? scope.tables() == null ? "" : " that matches"
                                            : " named " + scope.table(),
                                    requireNonNullElse(scope.taskType(), "a task type"))));
        }
        return targets;
    }

    /** A task may have been planned on request, for a type that its table's config does not name. */
    private List<Target> withPlannedTasks() {
        String taskId = scope.taskId();
        Stream<Answers.TaskSummary> tasks = taskId != null
                ? Stream.of(client.findTask(taskId))
                : Arrays.stream(client.tasks(scope.table(), scope.taskType()).value())
                        .filter(task -> !task.state().isFinal());
        return tasks.filter(task -> scope.takes(task.tableName()))
                .map(task -> new Target(task.tableName(), task.taskType()))
                .distinct()
                .toList();
    }
}
