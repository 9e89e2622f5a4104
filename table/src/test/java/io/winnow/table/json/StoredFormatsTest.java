package io.winnow.table.json;

import static io.winnow.table.testing.Orders.REF;
import static io.winnow.table.testing.Orders.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.TableType;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.Commit;
import io.winnow.table.config.FileSources;
import io.winnow.table.config.MergeStrategy;
import io.winnow.table.config.Resolution;
import io.winnow.table.config.StreamConfig;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.log.CommitFile;
import io.winnow.table.log.LogLoader;
import io.winnow.table.log.Pointer;
import io.winnow.table.state.ConfigEdit;
import io.winnow.table.state.ContentReceipt;
import io.winnow.table.state.Damage;
import io.winnow.table.state.Dispatch;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Publication;
import io.winnow.table.state.Quarantine;
import io.winnow.table.state.Receipt;
import io.winnow.table.state.Rejections;
import io.winnow.table.state.RewriteSizes;
import io.winnow.table.state.RunMark;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.StreamState;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TaskOrigin;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.testing.Orders;
import io.winnow.table.validity.RowSources;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import io.winnow.table.validity.SparseSnapshot;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

/**
 * The files under {@code formats/} are what a release stores, and every later one must read them. Never edit one: when
 * a format changes, raise its version and add a file.
 */
class StoredFormatsTest {
    private static final Instant AT = Instant.parse("2026-03-01T10:00:00.123Z");
    private static final TableType TYPE = TableType.REALTIME;
    private static final Segment FIRST = segment("first", 0, 2);
    private static final Segment MERGED = segment("merged", 1, 4);

    @Test
    void everyKindOfChangeIsInTheFixture() {
        assertThat(commits().commits().stream()
                        .flatMap(commit -> commit.changes().stream())
                        .map(Object::getClass)
                        .distinct()
                        .toArray())
                .containsExactlyInAnyOrder((Object[]) Change.class.getPermittedSubclasses());
    }

    @Test
    void commitsAndManifests() throws IOException {
        assertStored(CommitFile.FORMAT, commits());
        LogState state = LogState.empty("orders-1");
        for (Commit commit : commits().commits().subList(0, 9)) {
            state = commit.applyTo(state);
        }
        assertStored(LogLoader.MANIFEST, state);
    }

    @Test
    void pointersSnapshotsAndSources() throws IOException {
        assertStored(Pointer.FORMAT, new Pointer("orders-1", 8, "orders-1/log/000000000001-c1.proposal"));
        SegmentValidity validity =
                new SegmentValidity(FIRST, RoaringBitmap.bitmapOf(2, 70_000), RoaringBitmap.bitmapOf(2));
        UpsertRules rules = new UpsertRules(
                List.of(1),
                List.of(2),
                3,
                new BigDecimal("86400000"),
                new Resolution(MergeStrategy.OVERWRITE, Map.of(4, MergeStrategy.INCREMENT), false, 5));
        assertStored(
                SparseSnapshot.FORMAT,
                SparseSnapshot.of(new Snapshot(
                        REF,
                        0,
                        4,
                        rules,
                        new BigDecimal("1772359200123.456"),
                        List.of(
                                validity,
                                SegmentValidity.allValid(MERGED),
                                new SegmentValidity(
                                        segment("emptied", 2, 3), new RoaringBitmap(), new RoaringBitmap())))));
        RowSources.Run run = new RowSources.Run(0, RoaringBitmap.bitmapOf(1, 2));
        assertStored(
                RowSources.FORMAT,
                new RowSources(
                        List.of(
                                new RowSources.Ordered(List.of(run)),
                                new RowSources.Listed(new byte[] {0, 0, 0, 1, 0, 0, 0, 9})),
                        List.of(run)));
    }

    @Test
    void aNewerFormatIsRefusedByName() {
        byte[] newer = new StoredFormat<>("pointer", 2, Pointer.class).encode(new Pointer("orders-1", 0, null));
        assertFails(
                ErrorCode.NEWER_FORMAT,
                "has pointer format 2, and this release reads up to 1",
                () -> Pointer.FORMAT.decode(newer, "It"));
        assertFails(
                ErrorCode.DAMAGED_STORE,
                "does not start as a snapshot",
                () -> SparseSnapshot.FORMAT.decode(newer, "It"));
        newer["winnow-pointer ".length()] ^= 1;
        assertFails(ErrorCode.DAMAGED_STORE, "its CRC is", () -> Pointer.FORMAT.decode(newer, "It"));
    }

    private static <T> void assertStored(StoredFormat<T> format, T value) throws IOException {
        String name = "formats/" + format.kind() + "-" + format.version();
        byte[] written = format.encode(value);
        Files.write(Files.createDirectories(Path.of("target/formats")).resolveSibling(name), written);
        try (InputStream fixture = StoredFormatsTest.class.getResourceAsStream("/" + name)) {
            assertThat(fixture)
                    .as("the fixture %s; target/ has a candidate", name)
                    .isNotNull();
            byte[] stored = fixture.readAllBytes();
            assertThat(text(format, written)).isEqualTo(text(format, stored));
            assertThat(format.encode(format.decode(stored, name))).isEqualTo(written);
        }
    }

    /** Another JDK may compress to other bytes, and so to another CRC. */
    private static String text(StoredFormat<?> format, byte[] file) throws IOException {
        if (!format.isGzipped()) {
            return new String(file, UTF_8);
        }
        int body = new String(file, ISO_8859_1).indexOf('\n') + 1;
        return new String(new GZIPInputStream(new ByteArrayInputStream(file, body, file.length)).readAllBytes(), UTF_8);
    }

    private static CommitFile commits() {
        TaskRecord task = task();
        SubtaskStatus running = SubtaskStatus.WAITING
                .dispatched(new Dispatch("d1", "Minion_1", "session", AT))
                .started("token", 2, AT);
        SubtaskStatus done = running.committed(List.of("merged"), null, AT)
                .withOutcome(
                        new ContentReceipt(3, 2, "00ff", Map.of("sum(amount)", "7")), new RewriteSizes(3, 300, 2, 200));
        List<List<Change>> changes = List.of(
                List.of(
                        new Change.ConfigureSchema(Orders.SCHEMA),
                        new Change.ConfigureTable("t1", 0, Orders.config(Orders.UPSERT))),
                List.of(
                        new Change.Append(TYPE, List.of(FIRST), Map.of("topic-0", "10")),
                        new Change.AnnotateReceipt("t1/key", new Receipt("abc", 2, AT, 3, List.of("first")))),
                List.of(
                        new Change.AnnotateTask(task),
                        new Change.AnnotateSubtask(task.id(), 0, running),
                        new Change.AnnotateEdit(TYPE, new ConfigEdit.Audit("ops", "tidy up", "127.0.0.1")),
                        new Change.AnnotateSuspension(TYPE, "Merge", true),
                        pausedStream(),
                        new Change.AnnotateRejections(TYPE, new Rejections.File("orders-1/rejected/r", 2, 300, AT), 0),
                        publication(),
                        new Change.AnnotateIdleRun(TYPE, "Merge", new RunMark(1, AT)),
                        new Change.AnnotateQuarantine(
                                TYPE,
                                "Merge",
                                Map.of("merged", new Quarantine(1, AT, "Task_Merge_0_0", "damaged")),
                                List.of("first")),
                        new Change.AnnotateQuarantine(
                                TYPE,
                                FileSources.TASK_TYPE,
                                Map.of("s3://lake/in/a.csv", new Quarantine(1, null, "Task_Load_0_0", "bad", "9f50cb")),
                                List.of())),
                List.of(
                        new Change.Move(TYPE, List.of("first"), List.of(MERGED), "orders-1/moves/m", 1),
                        new Change.AnnotateSegments(TYPE, List.of("merged"), Map.of("checked", "yes")),
                        new Change.AnnotatePurge(TYPE, true),
                        new Change.AnnotateSubtask(task.id(), 0, done)),
                List.of(new Change.AnnotateSnapshot(
                        TYPE, 0, new SnapshotRef(4, "orders-1/snapshots/s", AT), List.of("first"))),
                List.of(
                        new Change.Drop(TYPE, List.of("first"), "no valid row", 0L),
                        new Change.Abandon(
                                TYPE, FIRST.id(), new Damage.Loss("first", 0, 3, 0L, FIRST.timeRange(), AT))),
                List.of(new Change.Replace(
                        TYPE, "Task_Merge_2_0", List.of("merged"), List.of(segment("replaced", 2, 7)), 600_000L)),
                List.of(
                        new Change.ConfigureTable(
                                "t2", 0, Orders.config("{\"tableName\": \"orders\", \"tableType\": \"OFFLINE\"}")),
                        new Change.Transfer(
                                "Task_Move_1_0",
                                List.of("replaced"),
                                List.of(segment("kept", 3, 8)),
                                List.of(segment("sent", 4, 8)))),
                List.of(
                        new Change.AnnotateReplacement(TYPE, "e1", List.of("kept"), List.of("uploaded")),
                        new Change.AnnotateDamage(TYPE, "id-kept", true),
                        new Change.AnnotateUpload(TYPE, "e1", segment("uploaded", 5, 9))),
                List.of(new Change.Swap(TYPE, "e1", List.of("kept"), List.of(segment("uploaded", 5, 10)), 0L)),
                List.of(new Change.Revert(TYPE, "e1"), new Change.SweepLineage(TYPE, List.of("c7"))),
                List.of(
                        new Change.AnnotateRescale(TYPE, Orders.rescale(2)),
                        new Change.Rescale(
                                Orders.config(Orders.UPSERT),
                                Map.of(1, List.of(new SnapshotRef(8, "orders-1/snapshots/r", AT))),
                                List.of())),
                List.of(
                        new Change.DeleteTable(TYPE, null),
                        new Change.Sweep(7, List.of(FIRST.file()), List.of("t1/key"), List.of(task.id()))));
        return new CommitFile(IntStream.range(0, changes.size())
                .mapToObj(index ->
                        new Commit(index + 1, "c" + (index + 1), index == 0 ? "" : "c" + index, AT, changes.get(index)))
                .toList());
    }

    private static Change publication() {
        return new Change.AnnotatePublication(new Publication.Update(
                "orders-1/iceberg/m.metadata.json",
                "basis",
                86_400_000,
                new Publication.Kept(2, 77, AT),
                2,
                List.of("orders-1/iceberg/m.avro"),
                List.of()));
    }

    private static TaskRecord task() {
        SubtaskRecord subtask = new SubtaskRecord(0, List.of("first"), Map.of("level", "1day"), SubtaskStatus.WAITING);
        return new TaskRecord(
                "Task_Merge_1",
                "Merge",
                REF,
                new TaskOrigin("CRON_TRIGGER", new RunMark(1, AT), Map.of("taskPriority", "50"), true),
                2,
                Map.of("bufferTimePeriod", "2d"),
                List.of(subtask));
    }

    private static Change pausedStream() {
        return new Change.AnnotateStream(
                TYPE,
                new StreamState(
                        "orders",
                        2,
                        StreamConfig.StartingPoint.at(AT),
                        "topic-id",
                        1,
                        new StreamState.Pause(AT, "upgrade"),
                        List.of(new StreamState.ForcedCommit("job", AT, Map.of(0, 12L)))),
                Map.of(StreamState.source(0), "10"));
    }

    private static Segment segment(String name, long sequence, long version) {
        return new Segment(
                "id-" + name,
                name,
                0,
                0,
                sequence,
                3,
                900,
                4_000_000_000L,
                "orders-1/segments/" + name,
                new TimeRange(Instant.EPOCH, AT),
                version,
                AT,
                Map.of("key", "value"));
    }
}
