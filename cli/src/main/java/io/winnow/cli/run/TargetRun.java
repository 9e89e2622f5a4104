package io.winnow.cli.run;

import io.winnow.cli.client.Answers;
import io.winnow.cli.client.Target;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Text;
import io.winnow.table.config.TableName;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.TaskState;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One task type on one table, from the start of a one-shot run until it is at rest or cannot go on. */
final class TargetRun {
    /** With two rounds for each segment, more than any backlog needs. */
    private static final int SPARE_ROUNDS = 20;

    private static final Set<String> HELD_BACK = Set.of("QUARANTINED", "DEAD_LETTER");

    @FunctionalInterface
    interface Step {
        void take(TargetRun run) throws InterruptedException;
    }

    private final Target target;
    private final WinnowClient client;
    private final Watch watch;
    private final @Nullable String onlyTask;
    private final Map<String, Report.TaskOutcome> tasks = new LinkedHashMap<>();
    private final Set<String> awaited = new LinkedHashSet<>();
    private final Set<String> problems = new LinkedHashSet<>();
    private List<Answers.Reason> leftAlone = List.of();
    private Answers.@Nullable Plan previous;
    private int maxRounds;
    private int rounds;
    private int waits;
    private int dropped;
    private boolean active = true;
    private boolean resting;

    TargetRun(Target target, WinnowClient client, Watch watch, @Nullable String onlyTask) {
        this.target = target;
        this.client = client;
        this.watch = watch;
        this.onlyTask = onlyTask;
    }

    boolean isActive() {
        return active;
    }

    /** The two tables of a name count as one, since rows move between them. */
    String rawName() {
        return TableName.rawOf(target.table());
    }

    /** Plans again if it had come to rest, but not if it gave up or was cancelled. */
    void wake() {
        active |= resting;
        resting = false;
    }

    void attempt(Step step) throws InterruptedException {
        try {
            if (active) {
                step.take(this);
            }
        } catch (WinnowException e) {
            giveUp(e.getMessage());
        }
    }

    /** Takes up every unfinished task, whoever planned it: until those end, the table is not at rest. */
    void release() {
        for (Answers.TaskSummary task :
                client.tasks(target.table(), target.taskType()).value()) {
            if (onlyTask == null ? !task.state().isFinal() : onlyTask.equals(task.taskId())) {
                awaited.add(task.taskId());
                if (task.deferred()) {
                    client.release(task.taskId());
                }
            }
        }
    }

    /** After a failure the rest of the table is still worked on. After a cancellation it is not: someone wants it left. */
    void awaitReleased() throws InterruptedException {
        for (String taskId : awaited) {
            Answers.Task task =
                    watch.untilEndedOrBlocked(target.taskType(), taskId).value();
            tasks.put(taskId, Report.TaskOutcome.of(task));
            Watch.problem(task).ifPresent(problems::add);
            active &= task.state().isFinal() && task.state() != TaskState.CANCELLED;
        }
        awaited.clear();
    }

    void planOneTask() throws InterruptedException {
        plan();
        active &= tasks.isEmpty();
    }

    /** One generator run, if its dry run shows work. */
    void plan() throws InterruptedException {
        Answers.Plan plan = watch.informedPlan(target, Map.of());
        Answers.Plan before = previous;
        previous = plan;
        leftAlone = plan.reasons();
        // Cutting by time makes many segments of few, but a count that followed the writes would never be reached.
        if (rounds <= SPARE_ROUNDS) {
            maxRounds = Math.max(maxRounds, SPARE_ROUNDS + 2 * plan.segments());
        }
        Optional<String> obstacle = plan.obstacle();
        if (obstacle.isPresent()) {
            giveUp(obstacle.get());
        } else if (!plan.hasWork()) {
            // A claim that is new belongs to a task that began since the last round, and may leave inputs to drop.
            active = !claimed(plan).isEmpty()
                    && (before == null || !claimed(plan).equals(claimed(before)))
                    && waits++ < maxRounds;
            resting = !active;
        } else if (watch.deadline().hasPassed()) {
            giveUp("Work is left, and --timeout has passed.");
        } else if (before != null && plan.hasSameWorkAs(before)) {
            giveUp("The last round changed nothing, and the same work is planned again.");
        } else if (rounds++ >= maxRounds) {
            giveUp("It does not come to rest: writes bring new work, or its generator always finds some.");
        } else {
            schedule(plan);
        }
    }

    private void schedule(Answers.Plan plan) throws InterruptedException {
        WinnowClient.Scheduled scheduled = client.schedule(target);
        scheduled.taskId().ifPresent(taskId -> {
            awaited.add(taskId);
            tasks.put(
                    taskId,
                    Report.TaskOutcome.of(client.task(target.taskType(), taskId).value()));
        });
        scheduled.errors().forEach(this::giveUp);
        if (scheduled.errors().isEmpty()) {
            dropped += plan.drop().size();
            if (plan.awaitsSwitch()) {
                watch.afterSwitch(target, Map.of());
            }
        }
    }

    private static List<String> claimed(Answers.Plan plan) {
        return plan.skipped().stream()
                .filter(skip -> skip.code().equals("CLAIMED"))
                .map(Answers.Skipped::segment)
                .toList();
    }

    private void giveUp(String why) {
        problems.add(target + ": " + why);
        active = false;
    }

    List<String> problems() {
        return Stream.concat(
                        problems.stream(),
                        leftAlone.stream()
                                .filter(reason -> HELD_BACK.contains(reason.code()))
                                .map(reason -> "%s: %s held back as %s. See bin/winnow quarantine list %s."
                                        .formatted(
                                                target,
                                                Text.count(reason.segments(), target.inputNoun()),
                                                reason.code(),
                                                target.table())))
                .toList();
    }

    Report.Outcome outcome() {
        return new Report.Outcome(target.table(), target.taskType(), List.copyOf(tasks.values()), dropped, leftAlone);
    }
}
