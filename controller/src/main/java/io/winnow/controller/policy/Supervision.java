package io.winnow.controller.policy;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.helix.Minions;
import io.winnow.table.commit.AttemptFailure;
import io.winnow.table.commit.Decision;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.state.Dispatch;
import io.winnow.table.state.SubtaskStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Decides what becomes of an attempt that holds a slot. It is a pure function of what it is given. */
public final class Supervision {
    /** Helix takes moments to start a job. One that it has not started by now is sent afresh. */
    private static final Duration START_WAIT = Duration.ofMinutes(2);

    /** The workflow in Helix that holds the attempt, perhaps with others. */
    public enum Workflow {
        MISSING,
        UNDER_WAY,
        ENDED
    }

    private Supervision() {}

    /** The step that takes the slot away, if the attempt cannot go on. */
    public static Optional<Decision> verdict(
            SubtaskRef ref,
            SubtaskStatus status,
            TaskPolicy policy,
            Workflow workflow,
            List<Minions.Live> minions,
            Instant now) {
        Dispatch dispatch = requireNonNull(status.dispatch());
        boolean minionLives = minions.stream()
                .anyMatch(minion -> minion.id().equals(dispatch.minion())
                        && minion.session().equals(dispatch.session()));
        boolean neverBegan = !status.isRunning()
                && (!minionLives || dispatch.at().plus(START_WAIT).isBefore(now));
        if (policy.blocked().isPresent() || neverBegan) {
            return Optional.of(TaskSteps.withdraw(ref, dispatch.id()));
        }
        AttemptFailure failure = null;
        if (!minionLives) {
            failure = AttemptFailure.of(
                    AttemptFailure.Kind.TRANSIENT, dispatch.minion() + " left the cluster during the attempt.");
        } else if (status.isRunning()
                && requireNonNull(status.startedAt()).plus(policy.timeout()).isBefore(now)) {
            failure = AttemptFailure.of(AttemptFailure.Kind.TIMEOUT, whyTimedOut(policy.timeout()));
        } else if (workflow == Workflow.ENDED || (workflow == Workflow.MISSING && status.isRunning())) {
            failure = AttemptFailure.of(
                    AttemptFailure.Kind.TRANSIENT,
                    "The attempt ended on " + dispatch.minion() + " without a report. See that minion's log.");
        }
        return Optional.ofNullable(failure).map(cause -> TaskSteps.fail(ref, dispatch.id(), cause, policy.retry()));
    }

    public static String whyTimedOut(Duration limit) {
        return "The attempt was stopped after " + Periods.inWords(limit) + ". If it needs longer, raise timeoutMs.";
    }
}
