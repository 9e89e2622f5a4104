package io.winnow.benchmarks.index;

import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.benchmarks.workload.W;
import io.winnow.segment.Crc;
import io.winnow.segment.SegmentWriter;
import io.winnow.server.KeyColumns;
import io.winnow.server.fold.KeyedRows;
import io.winnow.server.fold.StoredRows;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TableType;
import io.winnow.table.config.TableName;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.state.TableRef;
import io.winnow.table.validity.RowSources;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import io.winnow.table.validity.SparseSnapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/**
 * One partition of 40 segments with a random UUID key and a rising time. Every eleventh row is superseded by a later
 * one. A further segment, the probe, tests a loaded index: its rows tie with their holders, lose by one, or are new.
 */
final class KeyedPartition implements StoredRows {
    static final int SEGMENTS = 40;
    static final UpsertRules RULES = new UpsertRules(List.of(1), List.of(2), null, null);

    private static final TableRef TABLE = new TableRef(new TableName("keys", TableType.REALTIME), "keys", 0);
    private static final int VALID_PER_SUPERSEDED = 10;
    private static final int PERIOD = VALID_PER_SUPERSEDED + 1;
    private static final int PROBE_STRIDE = 101;

    final DataType keyType;

    private final Path folder;
    private final int rows;

    /** @param keysPerSegment is rounded up to tens */
    KeyedPartition(Path folder, DataType keyType, int keysPerSegment) {
        this.folder = folder;
        this.keyType = keyType;
        this.rows = (keysPerSegment + VALID_PER_SUPERSEDED - 1) / VALID_PER_SUPERSEDED * PERIOD;
    }

    int keys() {
        return SEGMENTS * (rows / PERIOD * VALID_PER_SUPERSEDED);
    }

    List<Column> columns() {
        return List.of(Column.of(1, "id", keyType), Column.of(2, "ts", DataType.LONG));
    }

    void write() throws IOException {
        for (int segment = 0; segment < SEGMENTS; segment++) {
            try (SegmentWriter writer = SegmentWriter.create(folder.resolve(name(segment)), columns())) {
                for (int row = 0; row < rows; row++) {
                    long number = (long) segment * rows + row;
                    long holder = row % PERIOD > 0 ? number : Math.min(segment + 1L, SEGMENTS - 1) * rows + row + 1;
                    writer.write(new Object[] {key(holder), time(number)});
                }
                writer.finish();
            }
        }
        try (SegmentWriter writer = SegmentWriter.create(folder.resolve(name(SEGMENTS)), columns())) {
            for (long row = 0; row < probeRows(); row++) {
                writer.write(new Object[] {key(row * PROBE_STRIDE), time(row * PROBE_STRIDE) - row % 2});
            }
            writer.finish();
        }
    }

    private long probeRows() {
        return (long) SEGMENTS * rows / PROBE_STRIDE;
    }

    private Object key(long number) {
        SplittableRandom random = new SplittableRandom(number);
        UUID key = new UUID(random.nextLong(), random.nextLong());
        return keyType == DataType.UUID ? key : key.toString();
    }

    private static long time(long number) {
        return W.FIRST_TIME + 17 * number + new SplittableRandom(~number).nextInt(17);
    }

    private static String name(int segment) {
        return 100 + segment + ".parquet";
    }

    Segment probe() throws IOException {
        return segment(SEGMENTS, probeRows());
    }

    private Segment segment(int number, long rowCount) throws IOException {
        String name = name(number);
        Path file = folder.resolve(name);
        return new Segment(
                name,
                name,
                0,
                0,
                number,
                rowCount,
                Files.size(file),
                Crc.of(file),
                name,
                null,
                number + 1,
                Instant.EPOCH,
                Map.of());
    }

    /** Of all segments but the probe. */
    Snapshot snapshot() throws IOException {
        RoaringBitmap valid = RoaringBitmap.bitmapOfRange(0, rows);
        valid.removeRunCompression();
        for (int row = 0; row < rows; row += PERIOD) {
            valid.remove(row);
        }
        List<SegmentValidity> segments = new ArrayList<>();
        for (int segment = 0; segment < SEGMENTS; segment++) {
            segments.add(new SegmentValidity(segment(segment, rows), valid.clone(), new RoaringBitmap()));
        }
        return new Snapshot(TABLE, 0, SEGMENTS, RULES, null, segments);
    }

    static byte[] encode(Snapshot snapshot) {
        return SparseSnapshot.FORMAT.encode(SparseSnapshot.of(snapshot));
    }

    /** As a restarting server does, which knows the snapshot's segments from the log. */
    static Snapshot decode(byte[] stored, Snapshot original) {
        return SparseSnapshot.FORMAT
                .decode(stored, "snapshot")
                .over(original.segments().stream().map(SegmentValidity::segment).toList())
                .orElseThrow();
    }

    /** A server checks the whole of a file before it first reads it. */
    Path checked(Segment segment) throws IOException {
        Path file = folder.resolve(segment.file());
        Disagreement.requireEqual("the CRC of " + file, segment.crc(), Crc.of(file));
        return file;
    }

    @Override
    public void read(Segment segment, UpsertRules rules, RoaringBitmap docIds, Consumer<KeyedRows> batches)
            throws IOException {
        KeyColumns.read(checked(segment), id -> columns().get(id - 1), rules, docIds, batches);
    }

    @Override
    public RowSources sources(Step.Moved move) {
        throw new IllegalStateException("This partition has no rewrites");
    }
}
