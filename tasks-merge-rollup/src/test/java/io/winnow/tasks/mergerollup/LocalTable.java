package io.winnow.tasks.mergerollup;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.segment.RollingWriter;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentFile;
import io.winnow.segment.SegmentReader;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TimeRange;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskResult;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Subtask;
import io.winnow.spi.settings.TaskSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One partition in a temporary folder, on which a task's own generator and executor run. */
final class LocalTable implements AutoCloseable {
    private static final int MAX_RUNS = 200;

    private final TableInfo table;
    private final Path folder = Files.createTempDirectory("winnow-rollup-");
    private final Map<String, Stored> segments = new LinkedHashMap<>();
    private final List<List<Object>> offlineRows = new ArrayList<>();
    private final Set<Limit> limits = EnumSet.noneOf(Limit.class);
    private long version;

    /** What only a large input would meet. */
    enum Limit {
        /** Every column counts as too wide to sort if it could be. */
        ALL_WIDE,
        /** Any grouping runs out of memory. */
        TOO_MANY_GROUPS
    }

    record Stored(SegmentInfo info, Path file, List<List<Object>> rows) {}

    LocalTable(TableInfo table) throws IOException {
        this.table = table;
    }

    void meet(Limit limit) {
        limits.add(limit);
    }

    static List<SegmentFile> write(List<List<Object>> rows, TableInfo table, OutputLimits limits, Path folder)
            throws IOException {
        try (RollingWriter writer = new RollingWriter(Files.createTempDirectory(folder, ""), table.columns(), limits)) {
            for (List<Object> row : rows) {
                writer.write(row.toArray());
            }
            return writer.finish();
        }
    }

    void append(List<List<Object>> rows) throws IOException {
        append(rows, Map.of());
    }

    List<Stored> segments() {
        return List.copyOf(segments.values());
    }

    List<List<Object>> rows() {
        return segments.values().stream().flatMap(each -> each.rows().stream()).toList();
    }

    List<List<Object>> offlineRows() {
        return List.copyOf(offlineRows);
    }

    /** What a task does that makes one segment of each level's, whatever their buckets. */
    void mergeEachLevel() throws IOException {
        Map<String, List<List<Object>>> byLevel = new TreeMap<>();
        for (Stored segment : segments.values()) {
            byLevel.computeIfAbsent(segment.info().metadata().getOrDefault(Marks.LEVEL, ""), none -> new ArrayList<>())
                    .addAll(segment.rows());
        }
        segments.clear();
        for (Map.Entry<String, List<List<Object>>> level : byLevel.entrySet()) {
            append(level.getValue(), Map.of(Marks.LEVEL, level.getKey(), Marks.CUT_BY, "test"));
        }
    }

    void runUntilAtRest(TaskPlugin task, String... settings) throws IOException {
        for (int run = 0; run(task, settings); run++) {
            assertThat(run).as("runs without rest").isLessThan(MAX_RUNS);
        }
    }

    /** Returns whether there was work. */
    boolean run(TaskPlugin task, String... given) throws IOException {
        TaskSettings settings = Fixtures.settings(task, given);
        task.validate(table, settings);
        List<Candidate> candidates = segments.values().stream()
                .map(each ->
                        new Candidate(each.info(), OptionalLong.of(each.info().rows()), null))
                .toList();
        Plan plan = Fixtures.plan(task, table, candidates, settings);
        assertThat(Stream.concat(
                        plan.subtasks().stream().flatMap(subtask -> subtask.inputs().stream()),
                        plan.skipped().stream().map(Skip::segment)))
                .containsExactlyInAnyOrderElementsOf(segments.keySet());
        for (Subtask subtask : plan.subtasks()) {
            List<Stored> inputs = subtask.inputs().stream().map(segments::get).toList();
            FileContext context = new FileContext(table, settings, subtask.parameters(), inputs, folder, limits);
            commit(task.executor().execute(context), inputs, context.accountedFor());
        }
        return !plan.subtasks().isEmpty();
    }

    private void commit(TaskResult result, List<Stored> inputs, long accountedFor) throws IOException {
        inputs.forEach(input -> segments.remove(input.info().name()));
        if (!result.inputMetadata().isEmpty()) {
            for (Stored input : inputs) {
                Map<String, String> metadata = new HashMap<>(input.info().metadata());
                metadata.putAll(result.inputMetadata());
                add(input.file(), metadata);
            }
            return;
        }
        assertThat(accountedFor)
                .isEqualTo(
                        inputs.stream().mapToLong(input -> input.rows().size()).sum());
        for (Output output : result.outputs()) {
            FileContext.Written written = (FileContext.Written) output;
            if (written.offline()) {
                offlineRows.addAll(read(written.file().path()));
            } else {
                add(written.file().path(), written.metadata());
            }
        }
    }

    private void append(List<List<Object>> rows, Map<String, String> metadata) throws IOException {
        for (SegmentFile file : write(rows, table, OutputLimits.NONE, folder)) {
            add(file.path(), metadata);
        }
    }

    private void add(Path file, Map<String, String> metadata) throws IOException {
        List<List<Object>> rows = read(file);
        List<Instant> times = rows.stream()
                .map(row -> (Instant) row.get(0))
                .filter(Objects::nonNull)
                .toList();
        TimeRange range = times.isEmpty() ? null : new TimeRange(Collections.min(times), Collections.max(times));
        String name = "s" + ++version;
        segments.put(
                name,
                new Stored(
                        new SegmentInfo(name, 0, rows.size(), Files.size(file), version, Fixtures.NOW, range, metadata),
                        file,
                        rows));
    }

    private List<List<Object>> read(Path file) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (SegmentReader reader = SegmentReader.open(file)) {
            for (RowCursor cursor = reader.read(table.columns(), null); cursor.next(); ) {
                rows.add(Arrays.asList(cursor.row().clone()));
            }
        }
        return rows;
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
