package io.winnow.controller.policy;

import io.winnow.cluster.helix.Minions;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.state.Dispatch;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TaskRecord;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives free slots to waiting subtasks: the highest priority first, and among equals the table that has the fewest
 * running, then the one whose last turn is longest ago. It is a pure function of what it is given.
 */
public final class Admission {
    /** An unfinished task. */
    public record Entry(TaskRecord task, TaskPolicy policy) {}

    public record Placement(SubtaskRef subtask, Minions.Live minion) {}

    /** @param waiting for each task that still has a subtask without a slot, why */
    public record Outcome(List<Placement> placements, Map<String, String> waiting) {}

    private record Line(Entry entry, Deque<Integer> subtasks) {}

    /** What the slots in use are counted by. */
    private sealed interface Scope {}

    private record OfTable(TableRef table) implements Scope {}

    private record OfTypeOnTable(String taskType, TableRef table) implements Scope {}

    private record OfTypeUnderTag(String taskType, String tag) implements Scope {}

    private record OfMinion(String minion) implements Scope {}

    private record OfTypeOnMinion(String taskType, String minion) implements Scope {}

    private final List<Minions.Live> minions;
    private final Map<Scope, Integer> used = new HashMap<>();
    private final Map<TableRef, Long> lastTurn = new HashMap<>();

    private Admission(List<Minions.Live> minions) {
        this.minions = minions;
    }

    /** @param lastTurns a number for each table that grows with every slot that it is given */
    public static Outcome decide(List<Entry> entries, List<Minions.Live> minions, Map<TableRef, Long> lastTurns) {
        Admission admission = new Admission(minions);
        admission.lastTurn.putAll(lastTurns);
        return admission.place(admission.linesOf(entries));
    }

    /** Why no live minion could ever take this type under this tag, however many slots were free. */
    public static Optional<String> whyNoMinion(List<Minions.Live> minions, String taskType, String tag) {
        if (minions.stream().anyMatch(minion -> serves(minion, taskType, tag))) {
            return Optional.empty();
        }
        if (minions.stream()
                .anyMatch(minion -> minion.enabled() && minion.tags().contains(tag))) {
            return Optional.of("No minion with the tag " + tag + " has the plugin " + taskType
                    + ". Add it to their plugins folder.");
        }
        Set<String> tags = minions.stream()
                .filter(Minions.Live::enabled)
                .flatMap(minion -> minion.tags().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        return Optional.of("No live minion has the tag " + tag + ". "
                + (tags.isEmpty()
                        ? "Start one."
                        : "The live ones have " + String.join(", ", tags) + ": tag one, or change minionInstanceTag."));
    }

    private List<Line> linesOf(List<Entry> entries) {
        List<Line> lines = new ArrayList<>();
        for (Entry entry : entries) {
            Deque<Integer> waiting = new ArrayDeque<>();
            for (int index : entry.task().unfinished()) {
                Dispatch dispatch = entry.task().subtasks().get(index).status().dispatch();
                if (dispatch == null) {
                    waiting.add(index);
                } else {
                    occupy(entry, dispatch.minion());
                }
            }
            if (!waiting.isEmpty()) {
                lines.add(new Line(entry, waiting));
            }
        }
        return lines;
    }

    private Outcome place(List<Line> lines) {
        Comparator<Line> nextFirst = Comparator.<Line>comparingInt(
                        line -> -line.entry().policy().priority())
                .thenComparingInt(line -> used(new OfTable(line.entry().task().table())))
                .thenComparingLong(
                        line -> lastTurn.getOrDefault(line.entry().task().table(), -1L))
                .thenComparing(line -> line.entry().task().createdAt());
        long turn = lastTurn.values().stream().mapToLong(number -> number).max().orElse(0);
        List<Placement> placements = new ArrayList<>();
        Map<String, String> waiting = new HashMap<>();
        while (!lines.isEmpty()) {
            Line line = Collections.min(lines, nextFirst);
            TaskRecord task = line.entry().task();
            Optional<String> obstacle = obstacle(line.entry());
            if (obstacle.isEmpty()) {
                Minions.Live minion = roomiest(
                                line.entry(),
                                task.subtasks().get(line.subtasks().element()).status())
                        .orElseThrow();
                placements.add(new Placement(SubtaskRef.of(task, line.subtasks().remove()), minion));
                occupy(line.entry(), minion.id());
                lastTurn.put(task.table(), ++turn);
            }
            obstacle.ifPresent(why -> waiting.put(task.id(), why));
            if (obstacle.isPresent() || line.subtasks().isEmpty()) {
                lines.removeIf(other -> other == line);
            }
        }
        return new Outcome(placements, waiting);
    }

    private Optional<String> obstacle(Entry entry) {
        TaskRecord task = entry.task();
        TaskPolicy policy = entry.policy();
        return policy.blocked()
                .or(() -> when(
                        task.origin().deferred(),
                        "It is only planned. POST /tasks/release, or bin/winnow run --mode execute, runs it."))
                .or(() -> whyNoMinion(minions, task.taskType(), policy.tag())
                        .map(why -> task.origin().overrides().containsKey(CommonSettings.MINION_TAG.key())
                                ? why + " This task's tag came with its request, so to change that, cancel it."
                                : why))
                .or(() -> when(
                        used(new OfTypeOnTable(task.taskType(), task.table()))
                                >= policy.slots().perTable(),
                        "The table uses all of its maxTaskSlots."))
                .or(() -> when(
                        used(new OfTypeUnderTag(task.taskType(), policy.tag())) >= typeSlots(entry)
                                && roomiest(entry, SubtaskStatus.WAITING).isPresent(),
                        "%s uses the %d slots that its maxTaskSlots and taskSlotRatio allow."
                                .formatted(task.taskType(), typeSlots(entry))))
                .or(() -> when(
                        roomiest(entry, SubtaskStatus.WAITING).isEmpty(),
                        "Every minion with the tag %s is full, or runs %d of this type (the cluster config %s.numConcurrentTasksPerInstance)."
                                .formatted(policy.tag(), policy.slots().perMinion(), task.taskType())));
    }

    private int typeSlots(Entry entry) {
        TaskPolicy.Slots slots = entry.policy().slots();
        int capacity = serving(entry).mapToInt(Minions.Live::slots).sum();
        return Math.min(
                slots.perType(),
                Math.max(
                        1,
                        BigDecimal.valueOf(slots.typeRatio())
                                .multiply(BigDecimal.valueOf(capacity))
                                .intValue()));
    }

    /** A retry prefers another minion than the last, in case that one was the cause. */
    private Optional<Minions.Live> roomiest(Entry entry, SubtaskStatus status) {
        return serving(entry)
                .filter(minion -> used(new OfMinion(minion.id())) < minion.slots())
                .filter(minion -> used(new OfTypeOnMinion(entry.task().taskType(), minion.id()))
                        < entry.policy().slots().perMinion())
                .min(Comparator.<Minions.Live, Boolean>comparing(
                                minion -> minion.id().equals(status.minion()))
                        .thenComparingInt(minion -> used(new OfMinion(minion.id())) - minion.slots()));
    }

    private Stream<Minions.Live> serving(Entry entry) {
        return minions.stream()
                .filter(minion ->
                        serves(minion, entry.task().taskType(), entry.policy().tag()));
    }

    private static boolean serves(Minions.Live minion, String taskType, String tag) {
        return minion.enabled()
                && minion.tags().contains(tag)
                && minion.taskTypes().contains(taskType);
    }

    private void occupy(Entry entry, String minion) {
        TaskRecord task = entry.task();
        Stream.<Scope>of(
                        new OfTable(task.table()),
                        new OfTypeOnTable(task.taskType(), task.table()),
                        new OfTypeUnderTag(task.taskType(), entry.policy().tag()),
                        new OfMinion(minion),
                        new OfTypeOnMinion(task.taskType(), minion))
                .forEach(scope -> used.merge(scope, 1, Integer::sum));
    }

    private int used(Scope scope) {
        return used.getOrDefault(scope, 0);
    }

    private static Optional<String> when(boolean condition, String why) {
        return condition ? Optional.of(why) : Optional.empty();
    }
}
