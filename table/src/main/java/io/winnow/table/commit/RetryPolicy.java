package io.winnow.table.commit;

import io.winnow.table.state.LogState;
import io.winnow.table.state.Quarantine;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What follows a failure.
 *
 * @param deadLetterAfter the number of failed subtasks after which a segment waits for an operator
 */
public record RetryPolicy(
        int maxAttempts, Duration retryableQuarantine, Duration nonRetryableQuarantine, int deadLetterAfter) {
    boolean allowsAnother(SubtaskStatus status, AttemptFailure.Kind kind) {
        return kind != AttemptFailure.Kind.FATAL && status.attempts() < maxAttempts;
    }

    /** Holds back the culprits of a subtask that has failed for good. */
    Change quarantine(LogState state, SubtaskRef ref, AttemptFailure failure, Instant now) {
        TaskRecord task = ref.task(state);
        TableState table = Checks.sameTable(state, task.table());
        Map<String, Quarantine> earlier =
                table.upkeep().control(task.taskType()).quarantined();
        boolean retryable =
                failure.kind() == AttemptFailure.Kind.TRANSIENT || failure.kind() == AttemptFailure.Kind.TIMEOUT;
        Instant until = now.plus(retryable ? retryableQuarantine : nonRetryableQuarantine);
        // A minion or a server that keeps failing says nothing about these segments.
        boolean blameless = failure.kind() == AttemptFailure.Kind.TRANSIENT
                && failure.culprits().isEmpty();
        String fingerprint = task.loadsFiles() ? ref.subtask(state).parameters().get(FileSteps.FINGERPRINT) : null;
        // The same bytes, read in the same way, would be refused again.
        boolean hopeless = task.loadsFiles() && failure.kind() == AttemptFailure.Kind.FATAL;
        Map<String, Quarantine> held = new TreeMap<>();
        for (String segment : failure.culprits().isEmpty() ? ref.subtask(state).inputs() : failure.culprits()) {
            if (task.loadsFiles() || table.segments().containsKey(segment)) {
                int failures = (blameless ? 0 : 1)
                        + Optional.ofNullable(earlier.get(segment))
                                .filter(before -> Objects.equals(before.fingerprint(), fingerprint))
                                .map(Quarantine::failures)
                                .orElse(0);
                held.put(
                        segment,
                        new Quarantine(
                                failures,
                                blameless || (!hopeless && failures < deadLetterAfter) ? until : null,
                                ref.toString(),
                                failure.error(),
                                fingerprint));
            }
        }
        return new Change.AnnotateQuarantine(table.name().type(), task.taskType(), held, List.of());
    }
}
