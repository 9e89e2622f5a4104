package io.winnow.table.sweep;

import static java.util.Objects.requireNonNull;

import io.winnow.table.commit.Change;
import io.winnow.table.commit.Decision;
import io.winnow.table.state.Folds;
import io.winnow.table.state.Lineage;
import io.winnow.table.state.LineageEntry;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PartitionState;
import io.winnow.table.state.Publication;
import io.winnow.table.state.Retired;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import io.winnow.table.store.Layout;
import io.winnow.table.store.Twins;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Decides what a log may forget and which files may go.
 *
 * @param gracePeriod how long a dropped segment's file is kept, unless its table asked for less
 * @param receiptLife how long an idempotency key is remembered
 */
public record SweepPlanner(Duration gracePeriod, Duration receiptLife) {
    public static final Duration DEFAULT_RECEIPT_LIFE = Duration.ofHours(24);
    public static final Duration TASK_HISTORY_LIFE = Duration.ofHours(24);
    static final int MAX_FINISHED_TASKS = 1_000;

    public SweepPlanner(Duration gracePeriod) {
        this(gracePeriod, DEFAULT_RECEIPT_LIFE);
    }

    /**
     * @param oldestPin no reader or writer is below this version
     * @param strays what {@link #unreferenced} found a moment ago. That takes long, and commits wait for a decision.
     */
    public Decision forget(long oldestPin, List<String> strays) {
        return (state, now) -> {
            long floor = state.unfinishedTasks().stream()
                    .flatMap(task -> task.subtasks().stream().map(SubtaskRecord::status))
                    .filter(SubtaskStatus::isRunning)
                    .mapToLong(SubtaskStatus::beganAt)
                    .reduce(oldestPin, Math::min);
            List<String> files =
                    keys(state.retired(), retired -> retired.version() <= floor && isSpent(retired, state, now))
                            .stream()
                            .filter(file -> !isPublished(file, state))
                            .toList();
            List<String> receipts = keys(
                    state.receipts(),
                    receipt -> receipt.committedAt().plus(receiptLife).isBefore(now));
            List<String> tasks = oldTasks(state, now);
            boolean filesAwaitFloor = strays.stream().anyMatch(file -> !isBelow(file, state.floor()));
            List<Change> changes = new ArrayList<>();
            if (filesAwaitFloor || !files.isEmpty() || !receipts.isEmpty() || !tasks.isEmpty()) {
                changes.add(new Change.Sweep(floor, files, receipts, tasks));
            }
            changes.addAll(oldLineage(state, Set.copyOf(files), now));
            return changes;
        };
    }

    /** Files that the state does not name and that no later commit can name, because their writers are below the floor. */
    public static List<String> deadDataFiles(LogState state, List<String> dataFiles) {
        return unreferenced(state, dataFiles).stream()
                .filter(file -> isBelow(file, state.floor()))
                .toList();
    }

    /** Unfinished writes, and history from before the older of the two newest manifests. A proposal is a second copy. */
    public static List<String> deadLogFiles(LogState state, List<String> commitFiles, List<String> manifestFiles) {
        long base = Layout.baseVersion(manifestFiles);
        Stream<String> commits = commitFiles.stream()
                .filter(file -> file.endsWith(".commit") || file.endsWith(".proposal")
                        ? isBelow(file, base + 1)
                        : isBelow(file, state.version() + 1));
        return Stream.concat(commits, manifestFiles.stream().filter(file -> isBelow(file, base)))
                .toList();
    }

    private boolean isSpent(Retired retired, LogState state, Instant now) {
        Long keepMs = retired.keepMs();
        Duration grace = keepMs == null || keepMs > gracePeriod.toMillis() ? gracePeriod : Duration.ofMillis(keepMs);
        // While the drop is in the journal, a replay from the older snapshot reads the file.
        boolean replayed = state.find(retired.table())
                .map(table -> table.partition(retired.partition()).trimmedThrough() < retired.version())
                .orElse(false);
        return !replayed && !retired.droppedAt().plus(grace).isAfter(now);
    }

    /** A file's name has a version from before its commit, so this may spare one that no snapshot names. */
    private static boolean isPublished(String file, LogState state) {
        Publication publication = state.publication();
        return publication != null
                && publication.keepsAnyBetween(
                        Layout.versionOf(file).orElse(0),
                        requireNonNull(state.retired().get(file)).version());
    }

    /** An entry goes with the last of its inputs' files, unless a client may still be acting on it. */
    private static List<Change> oldLineage(LogState state, Set<String> forgotten, Instant now) {
        Predicate<Segment> kept =
                input -> state.retired().containsKey(input.file()) && !forgotten.contains(input.file());
        Predicate<LineageEntry> old = entry -> {
            boolean recent = !entry.at().plus(Lineage.PATIENCE).isBefore(now);
            return switch (entry.state()) {
                case IN_PROGRESS -> false;
                case REVERTED -> !recent;
                case COMPLETED ->
                    (entry.subtask() != null || !recent)
                            && entry.hidden().values().stream().noneMatch(kept);
            };
        };
        List<Change> changes = new ArrayList<>();
        state.tables().forEach((type, table) -> {
            List<String> ids = keys(table.lineage().entries(), old);
            if (!ids.isEmpty()) {
                changes.add(new Change.SweepLineage(type, ids));
            }
        });
        return changes;
    }

    private static List<String> oldTasks(LogState state, Instant now) {
        List<TaskRecord> newestFirst = state.tasks().values().stream()
                .filter(task -> task.state().isFinal())
                .sorted(Comparator.comparing(TaskRecord::createdAt).reversed())
                .toList();
        Map<Shelf, Integer> counts = new EnumMap<>(Shelf.class);
        List<String> old = new ArrayList<>();
        for (TaskRecord task : newestFirst) {
            Shelf shelf = Shelf.of(task);
            if (counts.merge(shelf, 1, Integer::sum) > shelf.room
                    || task.finishedAt().orElse(now).plus(TASK_HISTORY_LIFE).isBefore(now)) {
                old.add(task.id());
            }
        }
        return old;
    }

    /** Folds and publishing may come every few seconds, and must push neither other tasks nor their own failures off the record. */
    private enum Shelf {
        TASKS(MAX_FINISHED_TASKS),
        COMPLETED_FOLDS(10),
        OTHER_FOLDS(20),
        COMPLETED_PUBLISHING(10),
        OTHER_PUBLISHING(20);

        private final int room;

        Shelf(int room) {
            this.room = room;
        }

        static Shelf of(TaskRecord task) {
            if (task.publishes()) {
                return task.state() == TaskState.COMPLETED ? COMPLETED_PUBLISHING : OTHER_PUBLISHING;
            }
            if (!Folds.isFold(task.taskType())) {
                return TASKS;
            }
            return task.state() == TaskState.COMPLETED ? COMPLETED_FOLDS : OTHER_FOLDS;
        }
    }

    /** Those of the files that are Winnow's and that the state does not name. */
    public static List<String> unreferenced(LogState state, List<String> dataFiles) {
        Set<String> referenced = new HashSet<>(state.retired().keySet());
        Optional.ofNullable(state.publication()).ifPresent(published -> referenced.addAll(published.allFiles()));
        for (TableState table : state.tables().values()) {
            table.segments()
                    .values()
                    .forEach(live -> referenced.add(live.segment().file()));
            table.upkeep().rejections().files().forEach(file -> referenced.add(file.key()));
            for (LineageEntry open : table.lineage().in(LineageEntry.State.IN_PROGRESS)) {
                open.hidden().values().forEach(upload -> referenced.add(upload.file()));
            }
            table.partitions().values().stream().flatMap(PartitionState::files).forEach(referenced::add);
        }
        return dataFiles.stream()
                .filter(file -> !referenced.contains(Twins.originalOf(file))
                        && Layout.versionOf(file).isPresent())
                .toList();
    }

    private static boolean isBelow(String file, long version) {
        return Layout.versionOf(file).orElse(Long.MAX_VALUE) < version;
    }

    private static <V> List<String> keys(Map<String, V> map, Predicate<V> chosen) {
        return map.entrySet().stream()
                .filter(entry -> chosen.test(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
