package io.winnow.minion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.winnow.cluster.Patience;
import io.winnow.cluster.helix.Handover;
import io.winnow.cluster.wire.Attempt;
import io.winnow.cluster.wire.AttemptCalls;
import io.winnow.table.commit.AttemptFailure;
import io.winnow.table.commit.RowTally;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LiaisonTest {
    private final FakeController controller = new FakeController();
    private final Liaison liaison = new Liaison(
            new Handover(
                    "d",
                    List.of(
                            new SubtaskRef("t", "Task", 0),
                            new SubtaskRef("t", "Task", 1),
                            new SubtaskRef("t", "Task", 2))),
            controller,
            new Patience(Duration.ZERO));
    private final Attempt first = liaison.attempts().get(0);
    private final Attempt second = liaison.attempts().get(1);

    @Test
    void oneRequestStartsAllAndARefusalIsOnlyItsAttempts() {
        controller.superseded.add(first);

        assertThatThrownBy(() -> liaison.begin(first, tracker())).hasMessage("Superseded");
        assertThat(liaison.begin(second, tracker()).file()).isEqualTo("Task_1");
        assertThat(controller.starts).isOne();
    }

    @Test
    void aRefusedHeartbeatStopsOnlyItsAttempt() {
        Tracker refused = tracker();
        Tracker neighbour = tracker();
        liaison.begin(first, refused);
        liaison.begin(second, neighbour);
        controller.superseded.add(first);

        liaison.report();

        assertThat(refused.stopReason()).contains("Superseded");
        assertThat(neighbour.stopReason()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"NOT_READY", "INTERNAL", "DAMAGED_STORE"})
    void aFailureIsSentAgainUntilTheControllerHasIt(ErrorCode fault) {
        controller.fault = fault;
        controller.away = true;
        liaison.fail(first, AttemptFailure.of(AttemptFailure.Kind.FAULT, "Broken"));
        liaison.report();
        assertThat(controller.failures).isEmpty();

        controller.away = false;
        liaison.report();
        liaison.report();

        assertThat(controller.failures).extracting(Attempt.Failure::attempt).containsExactly(first);
    }

    @Test
    void resultsThatWaitedAreCommittedTogetherAndARefusalIsOnlyItsAttempts() {
        Attempt third = liaison.attempts().get(2);
        controller.superseded.add(second);
        CompletableFuture<Void> underWay = commit(first, Thread.State.WAITING);
        CompletableFuture<Void> refused = commit(second, Thread.State.BLOCKED);
        CompletableFuture<Void> neighbour = commit(third, Thread.State.BLOCKED);

        controller.mayAnswer.complete(null);

        underWay.join();
        neighbour.join();
        assertThatThrownBy(refused::join).hasRootCauseMessage("Superseded");
        assertThat(controller.commits).containsExactly(List.of(first), List.of(second, third));
    }

    /** Returns once its thread is held. */
    private CompletableFuture<Void> commit(Attempt attempt, Thread.State held) {
        Attempt.Unchanged result =
                new Attempt.Unchanged(attempt, Map.of("k", "v"), new RowTally(Map.of(), 0, 0, 0, false));
        return CompletableFuture.runAsync(() -> liaison.commit(result), work -> {
            Thread thread = new Thread(work);
            thread.start();
            await().until(() -> thread.getState() == held);
        });
    }

    private static Tracker tracker() {
        return new Tracker(() -> 0, progress -> {});
    }

    private static final class FakeController implements AttemptCalls {
        final Set<Attempt> superseded = new HashSet<>();
        final List<Attempt.Failure> failures = new ArrayList<>();
        final List<List<Attempt>> commits = new ArrayList<>();
        final CompletableFuture<Void> mayAnswer = new CompletableFuture<>();
        int starts;
        boolean away;
        ErrorCode fault = ErrorCode.NOT_READY;

        @Override
        public List<Attempt.Started> start(Attempt.Start start) {
            starts++;
            return start.attempts().stream()
                    .map(attempt -> superseded.contains(attempt)
                            ? new Attempt.Started(null, refusal(attempt))
                            : new Attempt.Started(toLoad(attempt.subtask().toString()), null))
                    .toList();
        }

        @Override
        public List<Attempt.Refusal> heartbeat(List<Attempt.Heartbeat> heartbeats) {
            return heartbeats.stream()
                    .map(Attempt.Heartbeat::attempt)
                    .filter(superseded::contains)
                    .map(FakeController::refusal)
                    .toList();
        }

        @Override
        public List<Attempt.Refusal> commitUnchanged(List<Attempt.Unchanged> results) {
            List<Attempt> attempts =
                    results.stream().map(Attempt.Unchanged::attempt).toList();
            commits.add(attempts);
            mayAnswer.join();
            return attempts.stream()
                    .filter(superseded::contains)
                    .map(FakeController::refusal)
                    .toList();
        }

        @Override
        public void fail(Attempt.Failure failure) {
            if (away) {
                throw new WinnowException(fault, "Away");
            }
            failures.add(failure);
        }

        private static Attempt.Refusal refusal(Attempt attempt) {
            return new Attempt.Refusal(attempt, ErrorCode.COMMIT_REFUSED, "Superseded");
        }

        private static Attempt.Assignment toLoad(String file) {
            return new Attempt.Assignment(
                    "Type", null, null, null, 0, 0, Map.of(), Map.of(), List.of(), null, null, file);
        }
    }
}
