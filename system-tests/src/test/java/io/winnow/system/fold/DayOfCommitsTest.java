package io.winnow.system.fold;

import static io.winnow.system.fold.SimulatedStream.PARTITIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.winnow.table.state.LiveSegment;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableState;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** The bounds of docs/stream-folding.md, at each of a day's 17,280 commits. It prints that page's figures. */
class DayOfCommitsTest {
    private static final int STEPS_PER_HOUR = (int) Duration.ofHours(1).dividedBy(SimulatedStream.STEP);
    /** Pinot's defaults, with both partitions on one server. */
    private static final long FLUSH_ROWS = 5_000_000 / PARTITIONS;

    private static final int FLUSH_STEPS = 6 * STEPS_PER_HOUR;

    private static final int MAX_LIVE_SEGMENTS = 99;
    private static final int MAX_SEGMENT_FILES = 300;
    private static final int MAX_FILES = 1_000;
    private static final int MAX_TASKS = 20;
    private static final int MAX_LINEAGE_ENTRIES = 25;
    private static final int MAX_MANIFEST_BYTES = 30_000;
    private static final double MAX_REWRITES = 5;

    private final Random random = new Random(1);
    private final Peak liveSegments = new Peak("live segments of a partition", MAX_LIVE_SEGMENTS, 1);
    private final Peak segmentFiles = new Peak("segment files", MAX_SEGMENT_FILES, PARTITIONS);
    private final Peak files = new Peak("files", MAX_FILES, PARTITIONS);
    private final Peak tasks = new Peak("task records", MAX_TASKS, 1);
    private final Peak lineage = new Peak("lineage entries", MAX_LINEAGE_ENTRIES, PARTITIONS);
    private final Peak manifest = new Peak("manifest bytes", MAX_MANIFEST_BYTES, PARTITIONS);
    private final Peak rewrites = new Peak("rows rewritten per row appended", MAX_REWRITES, 1);

    /** The highest that a figure has been, for each of {@code among}. */
    private static final class Peak {
        private final String what;
        private final double bound;
        private final int among;
        private double highest;

        Peak(String what, double bound, int among) {
            this.what = what;
            this.bound = bound;
            this.among = among;
        }

        void check(double total) {
            highest = Math.max(highest, total / among);
            if (highest > bound) {
                fail("%s, and the bound is %s", this, bound);
            }
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%s %.2f", what, highest);
        }
    }

    /** Time ends each segment. One row in five updates an earlier key. */
    @Test
    void anUpsertTableWithSteadyCommits() throws IOException {
        runDay("FULL", () -> 50, keys -> keys > 0 && random.nextInt(5) == 0 ? random.nextInt(keys) : keys);
    }

    /** Rows end each segment. Commits of 1 to 10,000 rows fill every tier. */
    @Test
    void aKeylessTableWithCommitsOfEverySize() throws IOException {
        runDay("NONE", () -> (int) Math.pow(10_000, random.nextDouble()), keys -> keys);
    }

    private void runDay(String upsertMode, IntSupplier rowsPerCommit, IntUnaryOperator nextKey) throws IOException {
        SimulatedStream stream = new SimulatedStream(upsertMode);
        PinotSegments pinot = new PinotSegments();
        for (int step = 0; step < 24 * STEPS_PER_HOUR; step++) {
            int rows = rowsPerCommit.getAsInt();
            pinot.consume(step, rows);
            stream.append(rows, nextKey);
            stream.pass(() -> checkBounds(stream));
        }
        idle(stream, 7);
        long version = stream.log.state().version();
        idle(stream, 1);

        LogState state = stream.log.state();
        List<Segment> segments = stream.table().segmentsInOrder();
        System.out.printf(
                "%s: %d rows; at most %s; left: %d segments (Pinot %d), %d files%n",
                upsertMode,
                stream.appendedRows,
                List.of(liveSegments, segmentFiles, files, tasks, lineage, manifest, rewrites),
                segments.size(),
                pinot.count * PARTITIONS,
                stream.cluster.fileCount());
        assertThat(state.version()).as("the version of an idle table").isEqualTo(version);
        assertThat(TableState.byPartition(segments).values())
                .hasSize(PARTITIONS)
                .allSatisfy(partition -> assertThat(partition).hasSizeBetween(pinot.count, pinot.count + 1));
        assertThat(segments).allMatch(segment -> segment.rows() <= FLUSH_ROWS);
        assertThat(segments.stream().mapToLong(stream::validRows).sum()).isEqualTo(stream.expectedRows());
        assertThat(stream.cluster.list(MemoryCluster.NAME + "/segments"))
                .containsExactlyInAnyOrderElementsOf(
                        segments.stream().map(Segment::file).toList());
        assertThat(stream.table().lineage().entries()).isEmpty();
        assertThat(stream.reopen().state()).isEqualTo(state);
    }

    private void idle(SimulatedStream stream, int hours) throws IOException {
        for (int step = 0; step < hours * STEPS_PER_HOUR; step++) {
            stream.pass(() -> checkBounds(stream));
        }
    }

    private void checkBounds(SimulatedStream stream) {
        TableState table = stream.table();
        int[] live = new int[PARTITIONS];
        for (LiveSegment segment : table.segments().values()) {
            live[segment.segment().partition()]++;
        }
        for (int partition = 0; partition < PARTITIONS; partition++) {
            liveSegments.check(live[partition]);
        }
        segmentFiles.check(stream.cluster.list(MemoryCluster.NAME + "/segments").size());
        files.check(stream.cluster.fileCount());
        tasks.check(stream.log.state().tasks().size());
        lineage.check(table.lineage().entries().size());
        for (String file : stream.cluster.list(MemoryCluster.NAME + "/manifests")) {
            manifest.check(stream.cluster.size(file));
        }
        rewrites.check((double) stream.rewrittenRows / stream.appendedRows);
    }

    /** How many segments one partition gets when each is flushed at the very row or time of a threshold. */
    private static final class PinotSegments {
        private int count;
        private long room;
        private int flushStep;

        void consume(int step, long rows) {
            long left = rows;
            while (left > 0) {
                if (room == 0 || step >= flushStep) {
                    count++;
                    room = FLUSH_ROWS;
                    flushStep = step + FLUSH_STEPS;
                }
                long taken = Math.min(room, left);
                room -= taken;
                left -= taken;
            }
        }
    }
}
