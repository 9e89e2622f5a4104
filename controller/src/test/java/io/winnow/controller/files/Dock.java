package io.winnow.controller.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.cluster.files.StagedFile;
import io.winnow.cluster.wire.Attempt;
import io.winnow.controller.rows.AppendGate;
import io.winnow.controller.rows.BatchCommitter;
import io.winnow.ingest.StagedSegment;
import io.winnow.ingest.Stager;
import io.winnow.s3.S3Objects;
import io.winnow.s3.S3Settings;
import io.winnow.spi.data.TableType;
import io.winnow.spi.plan.Subtask;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.config.FileSources;
import io.winnow.table.config.Parsed;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.json.Json;
import io.winnow.table.log.Pointer;
import io.winnow.table.log.Pointers;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Dispatch;
import io.winnow.table.state.RunMark;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskOrigin;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.store.LocalStore;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/** A table's real log, which loads from the folder {@code in}. The test plays the dispatcher and the minion. */
final class Dock {
    static final Instant WRITTEN = Instant.parse("2020-01-01T00:00:00Z");

    final Path root;
    final Path in;
    final FileTasks tasks;
    final FileAttempts attempts;
    final LocalStore store;
    final Pointers pointers = new OnePointer();
    final TableLog log;

    private final Schema schema;

    /** What a minion would send. */
    record Sent(StagedFile header, byte[] segments) {}

    Dock(Path folder) throws IOException {
        root = folder.toRealPath();
        in = Files.createDirectories(root.resolve("in"));
        store = new LocalStore(root.resolve("store"));
        InputFiles files = new InputFiles(
                InputRoots.beside(List.of(root.toString()), store, root.resolve("scratch")),
                new S3Objects(S3Settings.parse("", Map.of())));
        tasks = new FileTasks(files);
        attempts = new FileAttempts(
                files,
                new BatchCommitter(store, new AppendGate(), null),
                root.resolve("scratch"),
                () -> {},
                Clock.systemUTC());
        log = new TableLog("t", store, pointers, Clock.systemUTC());
        schema = SchemaParser.parse(Json.MAPPER.readTree("""
                {"schemaName": "t", "dimensionFieldSpecs": [{"name": "id", "dataType": "INT"}]}"""), null).value();
        log.commit((state, now) -> List.of(new Change.ConfigureSchema(schema)));
        configure(List.of(Map.of("inputDirURI", in.toString())));
    }

    Parsed<TableConfig> parse(List<Map<String, String>> maps) {
        return TableConfigParser.parse(
                Json.MAPPER.valueToTree(Map.of(
                        "tableName", "t",
                        "tableType", "OFFLINE",
                        "ingestionConfig", Map.of("batchIngestionConfig", Map.of("batchConfigMaps", maps)))),
                schema);
    }

    void configure(List<Map<String, String>> maps) {
        log.commit((state, now) ->
                List.of(new Change.ConfigureTable("t1", 0, parse(maps).value())));
    }

    TableState table() {
        return log.state().table(TableType.OFFLINE);
    }

    long rows() {
        return table().segmentsInOrder().stream()
                .mapToLong(segment -> segment.rows())
                .sum();
    }

    Path write(String name, String content) throws IOException {
        Path file = in.resolve(name);
        Files.createDirectories(file.getParent());
        Files.write(file, content.getBytes(UTF_8));
        return Files.setLastModifiedTime(file, FileTime.from(WRITTEN));
    }

    FileTasks.Planned plan(Map<String, String> settings) {
        return tasks.plan(log.state(), table(), settings, log.state().committedAt());
    }

    /** By name below {@code in}: LOAD, or the code of the reason. */
    Map<String, String> verdicts(Map<String, String> settings) {
        FileTasks.Planned planned = plan(settings);
        Map<String, String> verdicts = new TreeMap<>();
        planned.plan()
                .subtasks()
                .forEach(subtask -> verdicts.put(nameOf(subtask.inputs().get(0)), "LOAD"));
        planned.plan().skipped().forEach(skip -> verdicts.put(nameOf(skip.segment()), skip.code()));
        return verdicts;
    }

    String verdict(String name) {
        return verdicts(Map.of()).get(name);
    }

    String nameOf(String uri) {
        return uri.replace(in.toUri().toString(), "");
    }

    /** Records the plan's first subtask. */
    SubtaskRef record() {
        return record(plan(Map.of()).plan().subtasks().get(0));
    }

    SubtaskRef record(Subtask subtask) {
        TaskRecord task = new TaskRecord(
                "Task_" + UUID.randomUUID(),
                FileSources.TASK_TYPE,
                TableRef.of(table()),
                new TaskOrigin("MANUAL_TRIGGER", new RunMark(0, WRITTEN), Map.of(), false),
                log.state().version(),
                Map.of(),
                List.of(new SubtaskRecord(
                        SubtaskRecord.ANY_PARTITION, subtask.inputs(), subtask.parameters(), SubtaskStatus.WAITING)));
        log.commit(TaskSteps.record(task));
        return SubtaskRef.of(task, 0);
    }

    /** Its dispatch has the same id as its token. */
    Attempt start(SubtaskRef ref) {
        String token = UUID.randomUUID().toString();
        log.commit(TaskSteps.dispatch(ref, new Dispatch(token, "Minion_1", "session", WRITTEN)));
        log.commit(TaskSteps.start(ref, token, token));
        return new Attempt(ref, token);
    }

    Sent stage(Attempt attempt) throws IOException {
        List<StagedFile.Part> parts = new ArrayList<>();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (InputStream content = attempts.open(log, attempt)) {
            Path scratch = Files.createDirectories(root.resolve(".minion"));
            for (StagedSegment segment : Stager.stage(content, "text/csv", schema, table().config(), scratch)
                    .segments()) {
                parts.add(new StagedFile.Part(
                        segment.partition(),
                        segment.file().rows(),
                        segment.file().bytes(),
                        segment.file().crc()));
                Files.copy(segment.file().path(), bytes);
            }
        }
        return new Sent(new StagedFile(attempt, schema.marks(), false, 0, parts), bytes.toByteArray());
    }

    void commit(Sent sent) throws IOException {
        attempts.commit(log, sent.header(), new ByteArrayInputStream(sent.segments()));
    }

    void loadNext() throws IOException {
        commit(stage(start(record())));
    }

    SubtaskStatus status(Attempt attempt) {
        return attempt.subtask().subtask(log.state()).status();
    }

    private static final class OnePointer implements Pointers {
        private Pointer pointer = new Pointer("t-1", 0, null);

        @Override
        public List<String> names() {
            return List.of("t");
        }

        @Override
        public synchronized Optional<Pointer> read(String name) {
            return Optional.of(pointer);
        }

        @Override
        public synchronized boolean compareAndSet(String name, Pointer expected, Pointer next) {
            boolean asExpected = pointer.equals(expected);
            pointer = asExpected ? next : pointer;
            return asExpected;
        }
    }
}
