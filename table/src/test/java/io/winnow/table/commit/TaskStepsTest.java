package io.winnow.table.commit;

import static io.winnow.table.testing.Orders.REF;
import static io.winnow.table.testing.Orders.RETRY;
import static io.winnow.table.testing.Orders.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.table.commit.AttemptFailure.Kind;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.state.Quarantine;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TaskControl;
import io.winnow.table.state.TaskState;
import io.winnow.table.testing.Orders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The policy here allows two attempts, and makes a dead letter of a segment's second failed subtask. */
class TaskStepsTest {
    @TempDir
    Path folder;

    Orders orders;
    Segment first;
    Segment second;
    SubtaskRef ref;

    @BeforeEach
    void startASubtask() throws IOException {
        orders = new Orders(folder, Orders.UPSERT);
        first = orders.append();
        second = orders.append();
        ref = orders.start(orders.plan(first, second), "a");
    }

    @ParameterizedTest
    @CsvSource({"TRANSIENT, FAILED, 30, 0", "TIMEOUT, TIMEOUT, 30, 1", "FAULT, FAILED, 300, 1"})
    void theLastAttemptsFailureEndsTheSubtaskAndQuarantinesItsInputs(
            Kind kind, TaskState end, long seconds, int towardsDeadLetter) {
        fail("a", AttemptFailure.of(kind, "once"));
        assertThat(status().state()).isEqualTo(TaskState.IN_PROGRESS);
        assertThat(orders.log.state().claims(REF)).hasSize(2);
        assertThat(quarantined()).isEmpty();

        orders.attempt(ref, "b");
        fail("b", AttemptFailure.of(kind, "twice"));
        assertThat(status().state()).isEqualTo(end);
        Quarantine held =
                new Quarantine(towardsDeadLetter, orders.clock.instant().plusSeconds(seconds), ref.toString(), "twice");
        assertThat(quarantined()).isEqualTo(Map.of(first.name(), held, second.name(), held));
    }

    @Test
    void damageEndsItAtOnceHoldsOnlyTheCulpritAndBecomesADeadLetter() {
        AttemptFailure damage = new AttemptFailure(Kind.FATAL, "bad CRC", List.of(first.name()));
        fail("a", damage);
        assertThat(status().state()).isEqualTo(TaskState.FAILED);
        assertThat(quarantined()).containsOnlyKeys(first.name());
        assertThat(quarantined().get(first.name()).isDeadLetter()).isFalse();

        ref = orders.start(orders.plan(first, second), "b");
        fail("b", damage);
        assertThat(quarantined().get(first.name()).isDeadLetter()).isTrue();

        orders.log.commit(new ControlSteps(REF, "Merge").replay((segment, held) -> held.isDeadLetter()));
        assertThat(quarantined()).isEmpty();
    }

    @Test
    void anErrorIsStoredWithoutItsSecrets() {
        fail("a", AttemptFailure.of(Kind.FATAL, "Refused token=hunter2"));
        assertThat(status().error()).contains("token=*****").doesNotContain("hunter2");
    }

    @Test
    void aSecretAnywhereInALongErrorIsNotStored() {
        for (int filler = 7_950; filler < 8_000; filler++) {
            String error = "token=" + "t".repeat(filler) + " at https://me:hunter2@host/ " + "x ".repeat(5_000);
            assertThat(AttemptFailure.of(Kind.FATAL, error).error())
                    .startsWith("token=***** at https://*****@host/ x")
                    .hasSize(2_000);
        }
    }

    @Test
    void aDroppedSegmentLeavesTheQuarantine() {
        fail("a", AttemptFailure.of(Kind.FATAL, "broken"));
        orders.log.commit(DropSegments.onRequest(REF, List.of(first.name()), null));
        assertThat(quarantined()).containsOnlyKeys(second.name());
    }

    @Test
    void aFailureAfterAnInputWasDroppedOnlyCancels() {
        orders.log.commit(DropSegments.onRequest(REF, List.of(first.name()), null));
        fail("a", AttemptFailure.of(Kind.FATAL, "refused"));
        assertThat(status().state()).isEqualTo(TaskState.CANCELLED);
        assertThat(quarantined()).isEmpty();
    }

    @Test
    void aWithdrawnAttemptDoesNotCountAndCannotCommitOrFail() {
        orders.log.commit(TaskSteps.withdraw(ref, "a"));
        assertThat(status().attempts()).isZero();
        assertFails(
                ErrorCode.COMMIT_REFUSED,
                "superseded",
                () -> orders.log.commit(orders.rewrite(ref, "a", 20, Map.of())));

        fail("a", AttemptFailure.of(Kind.FATAL, "late"));
        assertThat(status().state()).isEqualTo(TaskState.NOT_STARTED);
    }

    @Test
    void aSuspensionOutlastsANewEpoch() {
        orders.log.commit(new ControlSteps(REF, "Merge").suspend());
        orders.log.commit((state, now) -> List.of(new Change.ConfigureTable("t1", 1, Orders.config(Orders.KEYLESS))));
        assertThat(orders.table().upkeep().control("Merge").suspended()).isTrue();
    }

    @Test
    void aHugeErrorIsCutShort() {
        fail("a", AttemptFailure.of(Kind.FATAL, "x".repeat(100_000)));
        assertThat(status().error()).hasSize(2_000);
        assertThat(quarantined().get(first.name()).error()).hasSize(500);
    }

    @Test
    void triggersCountFromTheRequestAndLaterFromTheCompletion() {
        TaskControl control = orders.table().upkeep().control("Merge");
        assertThat(List.of(
                        control.lastRequest().appends(),
                        control.lastCompletion().appends()))
                .containsExactly(2L, 0L);

        orders.append();
        orders.log.commit(orders.rewrite(ref, "a", 20, Map.of()));
        assertThat(orders.table().upkeep().control("Merge").lastCompletion().appends())
                .isEqualTo(2);
        assertThat(orders.table().upkeep().appends()).isEqualTo(3);
    }

    private void fail(String dispatch, AttemptFailure failure) {
        orders.log.commit(TaskSteps.fail(ref, dispatch, failure, RETRY));
    }

    private SubtaskStatus status() {
        return ref.subtask(orders.log.state()).status();
    }

    private Map<String, Quarantine> quarantined() {
        return orders.table().upkeep().control("Merge").quarantined();
    }
}
