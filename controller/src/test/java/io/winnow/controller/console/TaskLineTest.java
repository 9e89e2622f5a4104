package io.winnow.controller.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.wire.Attempt;
import io.winnow.controller.api.TaskViews;
import io.winnow.table.state.TaskState;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class TaskLineTest {
    private static final Instant BEGAN = Instant.EPOCH;
    private static final TaskViews.TaskView TASK =
            new TaskViews.TaskView("t", "T", TaskState.IN_PROGRESS, "a", "", false, null, null, BEGAN, null, null);

    @Test
    void whenAllRunTheSlowestDecides() {
        TaskLine line = line(running(20, 9_000L), running(80, 1_000L));
        assertThat(line.percent()).isEqualTo(50);
        assertThat(line.etaMs()).isEqualTo(9_000);
    }

    @Test
    void whileOthersWaitThePaceSoFarDecides() {
        TaskViews.SubtaskView waiting = subtask(TaskState.NOT_STARTED, null);
        assertThat(line(subtask(TaskState.COMPLETED, null), waiting, waiting, waiting)
                        .etaMs())
                .isEqualTo(30_000);
        assertThat(line(running(0, null), waiting).etaMs()).isNull();
    }

    private static TaskLine line(TaskViews.SubtaskView... subtasks) {
        return TaskLine.of(TASK, List.of(subtasks), BEGAN.plusSeconds(10));
    }

    private static TaskViews.SubtaskView running(int percent, Long etaMs) {
        return subtask(TaskState.IN_PROGRESS, new Attempt.Progress("merging", percent, etaMs));
    }

    private static TaskViews.SubtaskView subtask(TaskState state, Attempt.Progress progress) {
        Instant began = state == TaskState.NOT_STARTED ? null : BEGAN;
        return new TaskViews.SubtaskView(
                "s", state, 0, List.of(), List.of(), progress, 1, null, began, null, null, null, null);
    }
}
