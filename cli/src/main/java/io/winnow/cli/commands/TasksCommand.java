package io.winnow.cli.commands;

import io.winnow.cli.client.Answer;
import io.winnow.cli.client.Answers;
import io.winnow.cli.client.Target;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.run.Watch;
import io.winnow.cli.text.Text;
import io.winnow.table.state.SubtaskRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tasks",
        description = "List, run, watch, cancel, suspend and resume tasks.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            TasksCommand.ListAll.class,
            TasksCommand.Start.class,
            TasksCommand.Follow.class,
            TasksCommand.Cancel.class,
            TasksCommand.Suspend.class,
            TasksCommand.Resume.class
        })
public final class TasksCommand {
    @Command(name = "list", description = "List the tasks of the last 24 hours, newest first.")
    static final class ListAll extends ClientCommand {
        @Parameters(arity = "0..1", paramLabel = "TABLE", description = "Default: every table.")
        @Nullable
        String table;

        @Option(names = "--task-type", paramLabel = "TYPE", description = "Default: every type.")
        @Nullable
        String taskType;

        @Override
        protected int run(WinnowClient client, Output output) throws IOException {
            Answer<Answers.TaskSummary[]> tasks = client.tasks(table, taskType);
            output.result(
                    tasks.json(),
                    Output.table(
                            "CREATED TABLE STATE TRIGGER TASK",
                            List.of(tasks.value()),
                            task -> Output.row(
                                    task.createdAt(),
                                    task.tableName(),
                                    task.state()
                                            + (task.deferred() && !task.state().isFinal() ? " (deferred)" : ""),
                                    task.triggeredBy(),
                                    task.taskId()),
                            "There are no tasks."));
            return OK;
        }
    }

    @Command(name = "run", description = "Run a table's generator once, and wait for its task.")
    static final class Start extends ClientCommand {
        @Mixin
        TargetChoice choice = new TargetChoice();

        @Option(
                names = "--set",
                paramLabel = "KEY=VALUE",
                description = "A setting in place of the table's, for this task.")
        Map<String, String> settings = new LinkedHashMap<>();

        @Option(names = "--no-wait", description = "Return once the task is on record.")
        boolean noWait;

        @Mixin
        TimeLimit limit = new TimeLimit();

        record NoTask(@Nullable String taskId, int droppedSegments, List<Answers.Reason> leftAlone) {}

        @Override
        protected int run(WinnowClient client, Output output) throws IOException, InterruptedException {
            Watch watch = new Watch(
                    client, output.progress(), limit.start(surroundings().clock()));
            Target target = choice.one(client);
            // Whoever asks for a run wants it now, even on a table whose own triggers only plan.
            settings.putIfAbsent("executionMode", "ASYNC");
            Answers.Plan plan = watch.informedPlan(target, settings);
            Optional<String> obstacle = plan.obstacle();
            if (obstacle.isPresent()) {
                output.warn(obstacle.get());
                return FAILED;
            }
            Optional<String> taskId = client.execute(target, settings);
            if (taskId.isEmpty()) {
                List<String> lines = new ArrayList<>(List.of(target + " needs no task, and dropped "
                        + Text.count(plan.drop().size(), "segment") + "."));
                lines.addAll(PlanCommand.leftAlone(target, plan));
                output.result(new NoTask(null, plan.drop().size(), plan.reasons()), lines);
                awaitSwitch(output, watch, target, plan);
                return OK;
            }
            Answer<Answers.Task> task = client.task(target.taskType(), taskId.get());
            if (noWait || task.value().deferred()) {
                output.result(task.json(), List.of(taskId.get()));
                return OK;
            }
            int exitCode = report(output, watch.untilEndedOrBlocked(target.taskType(), taskId.get()));
            awaitSwitch(output, watch, target, plan);
            return exitCode;
        }

        /** A rescale is not over when its task is. */
        private void awaitSwitch(Output output, Watch watch, Target target, Answers.Plan plan)
                throws IOException, InterruptedException {
            Integer count = plan.rescaleTo();
            if (count == null || noWait) {
                return;
            }
            String partitions = Text.count(count, "partition");
            if (watch.afterSwitch(target, settings).rescaleTo() == null) {
                watch.display().say("%s has %s.", Text.safe(target.table()), partitions);
            } else {
                output.warn(
                        "%s has yet to switch to %s. The controller goes on with that, and the plan of %s shows what it waits for."
                                .formatted(target.table(), partitions, target.taskType()));
            }
        }
    }

    @Command(name = "watch", description = "Show a task's progress until it ends. Exits with 0 only if it completes.")
    static final class Follow extends ClientCommand {
        @Parameters(paramLabel = "TASK", description = "The task's id.")
        String taskId = "";

        @Mixin
        TimeLimit limit = new TimeLimit();

        @Override
        protected int run(WinnowClient client, Output output) throws IOException, InterruptedException {
            Watch watch = new Watch(
                    client, output.progress(), limit.start(surroundings().clock()));
            return report(output, watch.untilEnded(client.findTask(taskId).taskType(), taskId));
        }
    }

    @Command(name = "cancel", description = "Cancel a task's unfinished subtasks.")
    static final class Cancel extends ClientCommand {
        @Parameters(paramLabel = "TASK", description = "The task's id.")
        String taskId = "";

        @Override
        protected int run(WinnowClient client, Output output) throws IOException {
            Answer<Answers.Status> answer = client.cancel(taskId);
            output.result(answer.json(), List.of(answer.value().status() + "."));
            return OK;
        }
    }

    @Command(name = "suspend", description = "Stop planning and running a table's tasks, until they are resumed.")
    static final class Suspend extends ClientCommand {
        @Mixin
        TargetChoice choice = new TargetChoice();

        @Override
        protected int run(WinnowClient client, Output output) throws IOException {
            return reportEach(
                    output, choice.all(client).stream().map(client::suspend).toList());
        }
    }

    @Command(name = "resume", description = "Let a table's suspended tasks go on.")
    static final class Resume extends ClientCommand {
        @Mixin
        TargetChoice choice = new TargetChoice();

        @Override
        protected int run(WinnowClient client, Output output) throws IOException {
            return reportEach(
                    output, choice.all(client).stream().map(client::resume).toList());
        }
    }

    private static int reportEach(Output output, List<Answer<Answers.Status>> answers) throws IOException {
        output.result(
                answers.stream().map(Answer::json).toList(),
                answers.stream().map(answer -> answer.value().status() + ".").toList());
        return ClientCommand.OK;
    }

    private static int report(Output output, Answer<Answers.Task> answer) throws IOException {
        output.result(
                answer.json(),
                Output.table(
                        "PARTITION STATE INPUTS OUTPUTS",
                        answer.value().subtasks(),
                        subtask -> Output.row(
                                subtask.partition() == SubtaskRecord.ANY_PARTITION ? "all" : subtask.partition(),
                                subtask.state(),
                                subtask.inputs().size(),
                                subtask.outputs().size()),
                        "The task has no subtasks."));
        Optional<String> problem = Watch.problem(answer.value());
        if (problem.isPresent()) {
            output.warn(problem.get());
        }
        return problem.isPresent() ? ClientCommand.FAILED : ClientCommand.OK;
    }
}
