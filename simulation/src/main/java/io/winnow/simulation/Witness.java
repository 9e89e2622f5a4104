package io.winnow.simulation;

import static java.util.Objects.requireNonNull;

import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.spi.data.Column;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.Commit;
import io.winnow.table.log.CommitFile;
import io.winnow.table.log.Pointer;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PartitionState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import io.winnow.table.store.LocalFile;
import io.winnow.table.store.Twins;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows the pointer, and so knows the true state whatever any controller believes. */
final class Witness {
    final Model model;

    private final World world;
    private final Disk disk;
    /** By task id: the inputs that had not been rewritten when it was recorded. */
    private final Map<String, Set<String>> fresh = new HashMap<>();

    private final PublishedFiles published = new PublishedFiles();
    private LogState state = LogState.empty(Scenario.LOG_ID);
    private Set<String> needed = Set.of();

    Witness(World world, Disk disk, Model model) {
        this.world = world;
        this.disk = disk;
        this.model = model;
    }

    LogState state() {
        return state;
    }

    /** The data files that a read, or a server with an empty disk, would ask for. */
    Set<String> needed() {
        return needed;
    }

    void see(Pointer pointer) {
        if (pointer.version() == state.version()) {
            return;
        }
        String proposal = requireNonNull(pointer.proposal());
        for (Commit commit :
                CommitFile.FORMAT.decode(disk.asWritten(proposal), proposal).commits()) {
            world.note("version " + commit.version() + " " + commit.id() + ": "
                    + commit.changes().stream()
                            .map(change -> change.getClass().getSimpleName())
                            .toList());
            commit.changes().forEach(change -> see(commit, change));
            state = commit.applyTo(state);
        }
        needed = neededBy(state);
        for (String file : Stream.concat(needed.stream(), published.all()).toList()) {
            world.require(
                    disk.files.containsKey(file) || disk.spoilt.containsKey(file),
                    () -> "Version " + state.version() + " needs " + file + ", which is not stored.");
        }
    }

    void requireUnneeded(String file) {
        world.require(!needed.contains(file), () -> "The sweeper deleted " + file + ", which is needed.");
        world.require(
                published.all().noneMatch(file::equals),
                () -> "The sweeper deleted " + file + ", which a kept snapshot names.");
    }

    private void see(Commit commit, Change change) {
        published.see(state, change);
        if (change instanceof Change.AnnotatePublication publication && publication.update() != null) {
            world.count("committed publication");
        } else if (change instanceof Change.AnnotateReceipt receipt) {
            model.committed(lastPart(receipt.key()), commit.version());
        } else if (change instanceof Change.Append append) {
            append.cursors().keySet().forEach(file -> model.committed(lastPart(file), commit.version()));
        } else if (change instanceof Change.Abandon abandon) {
            world.count("abandoned segment");
            Segment lost =
                    state.table(abandon.table()).neededById(abandon.segmentId()).orElseThrow();
            forEachRow(lost, (key, serial) -> model.forfeit(key));
        } else if (change instanceof Change.Rescale) {
            world.count("committed rescale");
        } else if (change instanceof Change.AnnotateTask recorded) {
            fresh.computeIfAbsent(
                    recorded.task().id(),
                    id -> state.find(recorded.task().table()).stream()
                            .flatMap(table -> table.segments().values().stream())
                            .filter(live -> live.rewrittenAt() == 0)
                            .map(live -> live.segment().name())
                            .collect(Collectors.toSet()));
        } else if (change instanceof Change.AnnotateSubtask step
                && step.status().state() == TaskState.COMPLETED) {
            TaskRecord task = requireNonNull(state.tasks().get(step.taskId()));
            world.count("committed " + task.taskType());
            if (step.status().receipt() != null) {
                world.count("content receipt");
            }
            if (task.taskType().equals(Scenario.PURGE)) {
                purged(task, step.index(), commit.version());
            }
        }
    }

    /** A purge that says it is done has removed the rows, and not just one copy of them. */
    private void purged(TaskRecord task, int index, long version) {
        TableState table = state.find(task.table()).orElseThrow();
        for (Segment input : table.segmentsNamed(task.subtasks().get(index).inputs())) {
            if (fresh.getOrDefault(task.id(), Set.of()).contains(input.name())) {
                forEachRow(input, (key, serial) -> {
                    if (Rows.isDoomed(key)) {
                        model.gone(serial, version);
                    }
                });
            }
        }
    }

    private void forEachRow(Segment segment, BiConsumer<String, Long> keyAndSerial) {
        List<Column> columns = state.tableSchema().columns().stream()
                .filter(column -> Set.of("key", "serial").contains(column.name()))
                .toList();
        try (LocalFile file = disk.copy(disk.asWritten(segment.file()));
                SegmentReader reader = SegmentReader.open(file.path())) {
            for (RowCursor rows = reader.read(columns, null); rows.next(); ) {
                keyAndSerial.accept(String.valueOf(rows.get(0)), (Long) requireNonNull(rows.get(1)));
            }
        } catch (IOException e) {
            world.violate("Cannot read " + segment.file(), e);
        }
    }

    /** Worked out apart from the sweeper's own account of them. */
    private static Set<String> neededBy(LogState state) {
        Set<String> files = new TreeSet<>();
        for (TableState table : state.tables().values()) {
            table.segments().values().forEach(live -> files.add(live.segment().file()));
            for (PartitionState partition : table.partitions().values()) {
                Set<String> abandoned = Step.Abandoned.idsIn(partition.journal());
                partition.snapshots().forEach(snapshot -> files.add(snapshot.file()));
                for (Step step : partition.journal()) {
                    if (step instanceof Step.Moved move) {
                        files.addAll(List.of(move.sourcesFile(), Twins.copyOf(move.sourcesFile())));
                    } else if (step instanceof Step.Dropped drop && table.isUpsert()) {
                        drop.segments().stream()
                                .filter(segment -> !abandoned.contains(segment.id()))
                                .forEach(segment -> files.add(segment.file()));
                    }
                }
            }
        }
        return files;
    }

    private static String lastPart(String key) {
        return key.substring(key.lastIndexOf('/') + 1);
    }
}
