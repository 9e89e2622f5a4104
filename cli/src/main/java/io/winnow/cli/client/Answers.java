package io.winnow.cli.client;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.table.state.Damage;
import io.winnow.table.state.TaskState;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parts of the API's answers that commands read. Other fields are passed over, so a newer controller may add some. */
public final class Answers {
    private Answers() {}

    /** The answer to a write of a schema or a table. A list is null if it would be empty. */
    public record Written(
            Map<String, JsonNode> unrecognizedProperties,
            @Nullable List<String> warnings,
            @Nullable List<Schedule> schedules) {}

    /** @param schedule null unless it is a cron expression */
    public record Schedule(
            String taskType,
            @Nullable String schedule,
            String inWords,
            @Nullable List<Instant> nextFirings) {}

    public record Status(String status) {}

    /** @param unreadable the raw names whose log cannot be read */
    public record TableNames(List<String> tables, @Nullable List<String> unreadable) {
        /** A sentence for each unreadable name. */
        public List<String> problems() {
            return problemsOf(name -> true);
        }

        public List<String> problemsOf(Predicate<String> rawNames) {
            return requireNonNullElse(unreadable, List.<String>of()).stream()
                    .filter(rawNames)
                    .map(name -> "The log of " + name + " cannot be read. bin/winnow status " + name + " says why.")
                    .toList();
        }
    }

    public record Appended(
            long version,
            long rows,
            long filteredRows,
            @Nullable List<String> ignoredColumns,
            @Nullable List<InlineTask> tasks) {}

    public record InlineTask(
            String taskType,
            @Nullable String taskId,
            @Nullable TaskState state,
            @Nullable String notice) {}

    public record FileList(List<ListedFile> files) {}

    public record ListedFile(long bytes, long rows, long validRows) {}

    public record TaskSummary(
            String taskId,
            String taskType,
            String tableName,
            TaskState state,
            String triggeredBy,
            boolean deferred,
            Instant createdAt) {}

    /** @param blockedBy why waiting will not get it a slot */
    public record Task(
            String taskId,
            String taskType,
            String tableName,
            TaskState state,
            boolean deferred,
            @Nullable String waitingFor,
            @Nullable String blockedBy,
            List<Subtask> subtasks) {}

    /** @param progress null unless an attempt is running or has committed */
    public record Subtask(
            TaskState state,
            int partition,
            List<String> inputs,
            List<String> outputs,
            @Nullable Progress progress,
            @Nullable String error) {}

    public record Progress(String stage, int percent) {}

    /**
     * @param rescaleTo a number of partitions that the table has yet to get
     * @param problems why some valid counts are unknown
     */
    public record Plan(
            List<PlannedSubtask> subtasks,
            List<String> drop,
            List<Skipped> skipped,
            @Nullable Integer rescaleTo,
            @Nullable String blockedBy,
            List<String> problems) {
        public boolean hasWork() {
            return !subtasks.isEmpty() || !drop.isEmpty() || rescaleTo != null;
        }

        /** Why it cannot be acted on, whatever work it has. */
        public Optional<String> obstacle() {
            if (blockedBy != null || problems.isEmpty()) {
                return Optional.ofNullable(blockedBy);
            }
            return Optional.of("Some valid counts are still unknown. " + String.join(" ", problems));
        }

        /** Whether all that is left of a rescale is the controller's to do. */
        public boolean awaitsSwitch() {
            return rescaleTo != null
                    && subtasks.isEmpty()
                    && skipped.stream().allMatch(skip -> skip.code().equals("DIVIDED"));
        }

        /** A rescale also gets on when the segments that it waits for change. */
        public boolean hasSameWorkAs(Plan other) {
            return subtasks.equals(other.subtasks)
                    && drop.equals(other.drop)
                    && Objects.equals(rescaleTo, other.rescaleTo)
                    && (rescaleTo == null || skipped.equals(other.skipped));
        }

        public int segments() {
            return skipped.size()
                    + subtasks.stream()
                            .mapToInt(subtask -> subtask.inputs().size())
                            .sum();
        }

        /** The largest group first. */
        public List<Reason> reasons() {
            return skipped.stream()
                    .collect(Collectors.groupingBy(Skipped::code, TreeMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .map(group -> new Reason(
                            group.get(0).code(), group.size(), group.get(0).reason()))
                    .sorted(Comparator.comparingInt(Reason::segments).reversed())
                    .toList();
        }
    }

    public record PlannedSubtask(List<String> inputs, Map<String, String> parameters) {}

    public record Skipped(String segment, String code, String reason) {}

    /** @param example the sentence given for the first of the segments */
    public record Reason(String code, int segments, String example) {}

    public record TableStatus(
            String tableName,
            long version,
            List<TypeStatus> latestStatus,
            List<PartitionStatus> partitions,
            @Nullable List<Damage.Loss> abandonedSegments) {}

    public record TypeStatus(
            String taskType,
            String scheduleStatus,
            long bytesAwaitingCompaction,
            long bytesCompacted,
            long bytesSkipped,
            long segmentCountAwaitingCompaction,
            long segmentCountCompacted,
            long segmentCountSkipped,
            Map<String, Long> skippedBy,
            List<Schedule> triggers,
            @Nullable Instant lastRunAt,
            List<String> unfinishedTasks,
            List<String> notices) {}

    public record PartitionStatus(int segments) {}

    /** @param until null for a dead letter */
    public record Held(
            String taskType,
            String segment,
            int failures,
            @Nullable Instant until,
            String error) {}

    public record Replayed(List<String> replayed) {}
}
