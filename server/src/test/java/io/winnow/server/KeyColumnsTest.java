package io.winnow.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.segment.SegmentWriter;
import io.winnow.server.fold.IndexMemory;
import io.winnow.server.fold.KeyedRows;
import io.winnow.server.fold.PartitionFold;
import io.winnow.server.fold.StoredRows;
import io.winnow.spi.data.Bytes;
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
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.roaringbitmap.RoaringBitmap;

/** Real files through the fold, against a map of Java values with their own equality and order. */
class KeyColumnsTest implements StoredRows {
    private static final TableRef TABLE = new TableRef(new TableName("t", TableType.REALTIME), "id", 0);
    private static final int ROWS = 700;

    @TempDir
    Path folder;

    private final Random random = new Random(1);
    private List<Column> columns;

    @ParameterizedTest
    @EnumSource(DataType.class)
    void keysOfEveryTypeAreEqualAsTheirValuesAre(DataType type) throws IOException {
        check(List.of(type), List.of(DataType.LONG));
        check(List.of(type, type, DataType.STRING), List.of(DataType.LONG));
    }

    @ParameterizedTest
    @EnumSource(value = DataType.class, mode = EnumSource.Mode.EXCLUDE, names = "JSON")
    void comparisonValuesOfEveryTypeSortAsTheirValuesDo(DataType type) throws IOException {
        List<DataType> key = List.of(DataType.STRING, DataType.STRING, DataType.INT);
        check(key, List.of(type));
        check(key, List.of(type, DataType.INT));
    }

    @ParameterizedTest
    @EnumSource(names = {"INT", "LONG", "FLOAT", "DOUBLE", "BIG_DECIMAL", "TIMESTAMP"})
    void tombstonesExpireInTheUnitsOfTheirColumn(DataType type) throws IOException {
        columns = columns(List.of(DataType.INT, type, DataType.BOOLEAN));
        List<Object[]> rows = IntStream.of(-1, -7, 2, -3, -2, 0)
                .mapToObj(time -> new Object[] {time, number(type, time), true})
                .toList();
        PartitionFold fold = fold(new UpsertRules(List.of(1), List.of(2), 3, BigDecimal.valueOf(4)), rows);
        assertThat(fold.validity().highWater()).isEqualByComparingTo("2");
        assertThat(only(fold).tombstones().toArray()).containsExactly(0, 2, 4, 5);
    }

    @Test
    void aStoredRowWithoutItsKeyIsReportedAsDamage() {
        columns = columns(List.of(DataType.STRING, DataType.LONG));
        UpsertRules rules = new UpsertRules(List.of(1), List.of(2), null, null);
        assertThatThrownBy(() -> fold(rules, List.of(new Object[] {"a", 1L}, new Object[] {null, 1L})))
                .hasMessageContainingAll("Row 1 of", "has no value in c1");
    }

    private void check(List<DataType> key, List<DataType> compared) throws IOException {
        columns = columns(Stream.of(key, compared, List.of(DataType.BOOLEAN))
                .flatMap(List::stream)
                .toList());
        int delete = columns.size() - 1;
        List<Object[]> rows = new ArrayList<>();
        Map<List<Object>, Integer> winners = new HashMap<>();
        for (int docId = 0; docId < ROWS; docId++) {
            Object[] row = columns.stream().map(column -> pick(column.type())).toArray();
            for (int index = compared.size() > 1 ? key.size() : delete; index <= delete; index++) {
                row[index] = random.nextInt(4) == 0 ? null : row[index];
            }
            rows.add(row);
            winners.merge(
                    List.of(Arrays.copyOf(row, key.size())),
                    docId,
                    (held, next) -> compare(row, rows.get(held), key.size(), delete) < 0 ? held : next);
        }
        List<Integer> ids = columns.stream().map(Column::id).toList();
        PartitionFold folded = fold(
                new UpsertRules(ids.subList(0, key.size()), ids.subList(key.size(), delete), ids.get(delete), null),
                rows);
        assertThat(only(folded).valid().stream()).containsExactlyInAnyOrderElementsOf(winners.values());
        assertThat(only(folded).tombstones().stream())
                .containsExactlyInAnyOrderElementsOf(winners.values().stream()
                        .filter(docId -> Boolean.TRUE.equals(rows.get(docId)[delete]))
                        .toList());

        PartitionFold restored =
                PartitionFold.restore(folded.validity().snapshot(TABLE, 0, 2), this, IndexMemory.unlimited());
        for (Map.Entry<List<Object>, Integer> winner : winners.entrySet()) {
            List<SegmentValidity> held = restored.holdersOf(KeyDigests.of(
                    columns.subList(0, key.size()),
                    List.<Object[]>of(winner.getKey().toArray())));
            assertThat(held.get(0).valid().toArray()).containsExactly(winner.getValue());
        }
    }

    @SuppressWarnings("unchecked")
    private static int compare(Object[] left, Object[] right, int from, int to) {
        return Arrays.compare(
                left,
                from,
                to,
                right,
                from,
                to,
                Comparator.nullsFirst((a, b) -> ((Comparable<Object>) a).compareTo(b)));
    }

    private PartitionFold fold(UpsertRules rules, List<Object[]> rows) throws IOException {
        try (SegmentWriter writer = SegmentWriter.create(folder.resolve("s"), columns)) {
            for (Object[] row : rows) {
                writer.write(row);
                if (writer.rows() % 300 == 0) {
                    writer.flushRowGroup();
                }
            }
            writer.finish();
        }
        Segment segment = new Segment("s", "s", 0, 0, 0, rows.size(), 0, 0, "s", null, 2, Instant.EPOCH, Map.of());
        PartitionFold fold = new PartitionFold(IndexMemory.unlimited());
        fold.apply(new Step.Rules(1, rules), this);
        fold.apply(new Step.Added(2, List.of(segment)), this);
        return fold;
    }

    private static SegmentValidity only(PartitionFold fold) {
        return fold.validity().segments().get("s");
    }

    private static List<Column> columns(List<DataType> types) {
        return IntStream.rangeClosed(1, types.size())
                .mapToObj(id -> Column.of(id, "c" + id, types.get(id - 1)))
                .toList();
    }

    private static Object number(DataType type, int value) {
        return switch (type) {
            case LONG -> Long.valueOf(value);
            case FLOAT -> Float.valueOf(value);
            case DOUBLE -> Double.valueOf(value);
            case BIG_DECIMAL -> BigDecimal.valueOf(value);
            case TIMESTAMP -> Instant.ofEpochMilli(value);
            default -> Integer.valueOf(value);
        };
    }

    /** Among the texts are some that join to the same, and two whose order in UTF-16 is not that in UTF-8. */
    private Object pick(DataType type) {
        List<?> values = switch (type) {
            case INT -> List.of(Integer.MIN_VALUE, -1, 0, 1, 256, Integer.MAX_VALUE);
            case LONG -> List.of(Long.MIN_VALUE, -1L, 0L, 1L, 1L << 32, Long.MAX_VALUE);
            case FLOAT -> List.of(-2f, -1f, -0f, 0f, 1f, Float.NaN, Float.intBitsToFloat(0xffc00001));
            case DOUBLE -> List.of(-2d, -1d, -0d, 0d, 1d, Double.NaN, Double.longBitsToDouble(-1));
            case BIG_DECIMAL ->
                Stream.of("-1e30", "-1", "0", "1", "255", "1e30")
                        .map(text -> new BigDecimal(text).setScale(0))
                        .toList();
            case BOOLEAN -> List.of(false, true);
            case TIMESTAMP -> List.of(Instant.EPOCH.minusNanos(1_000), Instant.EPOCH, Instant.EPOCH.plusNanos(1_000));
            case STRING, JSON -> List.of("", "\0", "a", "aa", "a\0\0\0\0", "\uFFFD", "\uD83D\uDE00", "a".repeat(300));
            case BYTES ->
                Stream.of(new byte[0], new byte[1], new byte[2], new byte[] {-1}, new byte[] {1})
                        .map(Bytes::copyOf)
                        .toList();
            case UUID -> List.of(new UUID(0, 0), new UUID(0, 1), new UUID(1, 0), new UUID(-1, 0), new UUID(0, -1));
        };
        return values.get(random.nextInt(values.size()));
    }

    @Override
    public void read(Segment segment, UpsertRules rules, RoaringBitmap docIds, Consumer<KeyedRows> batches)
            throws IOException {
        KeyColumns.read(folder.resolve(segment.file()), id -> columns.get(id - 1), rules, docIds, batches);
    }

    @Override
    public RowSources sources(Step.Moved move) {
        throw new AssertionError("Nothing is moved here");
    }
}
