package io.winnow.controller.console;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.winnow.cluster.wire.Attempt;
import io.winnow.controller.api.TaskViews;
import io.winnow.table.state.RewriteSizes;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A task with its subtasks added up.
 *
 * @param etaMs null until there is something to go by
 * @param sizes of the subtasks that have committed a rewrite; null if none has
 */
record TaskLine(
        @JsonUnwrapped TaskViews.TaskView task,
        int total,
        int ended,
        int percent,
        @Nullable Long etaMs,
        int attempts,
        @Nullable String error,
        int inputs,
        int outputs,
        @Nullable RewriteSizes sizes) {
    static TaskLine of(TaskViews.TaskView shown, List<TaskViews.SubtaskView> subtasks, Instant now) {
        List<TaskViews.SubtaskView> committed =
                subtasks.stream().filter(subtask -> subtask.sizes() != null).toList();
        double percent = subtasks.stream().mapToInt(TaskLine::percent).average().orElse(100);
        return new TaskLine(
                shown,
                subtasks.size(),
                (int) subtasks.stream()
                        .filter(subtask -> subtask.state().isFinal())
                        .count(),
                (int) percent,
                shown.state().isFinal() ? null : timeLeft(subtasks, percent, now),
                subtasks.stream()
                        .mapToInt(TaskViews.SubtaskView::attempts)
                        .max()
                        .orElse(0),
                subtasks.stream()
                        .flatMap(subtask -> Stream.ofNullable(subtask.error()))
                        .findFirst()
                        .orElse(null),
                committed.stream().mapToInt(subtask -> subtask.inputs().size()).sum(),
                committed.stream().mapToInt(subtask -> subtask.outputs().size()).sum(),
                committed.stream()
                        .map(subtask -> requireNonNull(subtask.sizes()))
                        .reduce(RewriteSizes::plus)
                        .orElse(null));
    }

    private static int percent(TaskViews.SubtaskView subtask) {
        Attempt.Progress progress = subtask.progress();
        return subtask.state().isFinal() ? 100 : progress == null ? 0 : progress.percent();
    }

    /** The slowest running subtask's own estimate, or the pace so far while others still wait. */
    private static @Nullable Long timeLeft(List<TaskViews.SubtaskView> subtasks, double percent, Instant now) {
        List<Optional<Long>> estimates = subtasks.stream()
                .filter(subtask -> !subtask.state().isFinal())
                .map(subtask -> Optional.ofNullable(subtask.progress()).map(Attempt.Progress::etaMs))
                .toList();
        if (estimates.stream().allMatch(Optional::isPresent)) {
            return estimates.stream()
                    .flatMap(Optional::stream)
                    .max(Long::compare)
                    .orElse(null);
        }
        return subtasks.stream()
                .flatMap(subtask -> Stream.ofNullable(subtask.startedAt()))
                .min(Comparator.naturalOrder())
                .filter(began -> percent >= 1)
                .map(began -> Math.round(Duration.between(began, now).toMillis() * (100 - percent) / percent))
                .orElse(null);
    }
}
