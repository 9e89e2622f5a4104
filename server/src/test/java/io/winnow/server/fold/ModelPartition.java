package io.winnow.server.fold;

import io.winnow.spi.data.TableType;
import io.winnow.table.config.TableName;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.state.TableRef;
import io.winnow.table.validity.RowSources;
import io.winnow.table.validity.SegmentValidity;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/**
 * One partition's log with rows in memory, beside the plain map that says what the fold should show. The map knows
 * nothing of segments or rewrites.
 */
final class ModelPartition {
    static final TableRef TABLE = new TableRef(new TableName("t", TableType.REALTIME), "id", 0);
    private static final int BATCH_ROWS = 4;

    /**
     * The payload is unique, so it tells which of two equal rows won.
     *
     * @param column the comparison column in which the row came with {@code comparison}
     * @param inherited the values of other comparison columns that it took over when it won
     */
    record Row(int key, int column, long comparison, Map<Integer, Long> inherited, boolean delete, int payload) {
        Map<Integer, Long> values() {
            Map<Integer, Long> values = new HashMap<>(inherited);
            values.put(column, comparison);
            return values;
        }
    }

    record Source(int input, int docId) {}

    final int comparisonColumns;
    final List<Step> steps = new ArrayList<>();
    final Map<Integer, Row> winners = new TreeMap<>();
    private final Map<String, List<Row>> files = new HashMap<>();
    private final Map<String, Segment> records = new HashMap<>();
    private final Map<String, RowSources> sources = new HashMap<>();
    private long highest = Long.MIN_VALUE;
    private Long ttl;

    ModelPartition(int comparisonColumns) {
        this.comparisonColumns = comparisonColumns;
    }

    /** With several comparison columns there is none. */
    void setTtl(Long next) {
        ttl = comparisonColumns == 1 ? next : null;
        List<Integer> compared = IntStream.range(0, comparisonColumns)
                .mapToObj(column -> 10 + column)
                .toList();
        commit(new Step.Rules(
                version(), new UpsertRules(List.of(1), compared, 3, ttl == null ? null : BigDecimal.valueOf(ttl))));
    }

    /** Each row is judged on its own column, as Pinot does. The fold must reach the same verdict from what is stored. */
    Segment append(List<Row> rows) {
        List<Row> stored = new ArrayList<>();
        for (Row row : rows) {
            Map<Integer, Long> held =
                    winners.containsKey(row.key()) ? winners.get(row.key()).values() : Map.of();
            if (row.comparison() >= held.getOrDefault(row.column(), Long.MIN_VALUE)) {
                winners.put(
                        row.key(),
                        new Row(row.key(), row.column(), row.comparison(), held, row.delete(), row.payload()));
                stored.add(winners.get(row.key()));
            } else {
                stored.add(row);
            }
            highest = Math.max(highest, row.comparison());
        }
        Segment segment = store(stored);
        commit(new Step.Added(version(), List.of(segment)));
        return segment;
    }

    /** Only the purged rows change the map, and only those that still win. */
    void rewrite(List<String> inputs, List<List<Source>> outputs, List<Source> purged, Predicate<Source> isValid) {
        List<Segment> segments = new ArrayList<>();
        List<RowSources.OfOutput> listed = new ArrayList<>();
        for (List<Source> output : outputs) {
            segments.add(store(output.stream()
                    .map(source -> row(inputs.get(source.input()), source.docId()))
                    .toList()));
            ByteBuffer pairs = ByteBuffer.allocate(output.size() * RowSources.Listed.BYTES_PER_ROW);
            output.forEach(source -> pairs.putInt(source.input()).putInt(source.docId()));
            listed.add(new RowSources.Listed(pairs.array()));
        }
        purged.stream()
                .filter(isValid)
                .forEach(source -> winners.values().remove(row(inputs.get(source.input()), source.docId())));
        String file = "sources-" + version();
        sources.put(
                file,
                new RowSources(
                        listed,
                        purged.stream()
                                .map(source ->
                                        new RowSources.Run(source.input(), RoaringBitmap.bitmapOf(source.docId())))
                                .toList()));
        commit(new Step.Moved(version(), inputs, segments, file));
    }

    /** @param holding the rows of the segment that hold their keys; for phase two, none */
    void drop(String segment, RoaringBitmap holding) {
        holding.stream().forEach(docId -> winners.values().remove(row(segment, docId)));
        commit(new Step.Dropped(version(), List.of(records.get(segment))));
    }

    Row row(String segment, int docId) {
        return files.get(segment).get(docId);
    }

    List<Row> rows(Validity validity, Function<SegmentValidity, RoaringBitmap> chosen) {
        List<Row> rows = new ArrayList<>();
        for (SegmentValidity segment : validity.segments().values()) {
            for (int docId : chosen.apply(segment).toArray()) {
                rows.add(row(segment.segment().name(), docId));
            }
        }
        rows.sort(Comparator.comparingInt(Row::key));
        return rows;
    }

    /** As a replica with this secret reads the files. */
    StoredRows filesUnder(long secret) {
        return new StoredRows() {
            @Override
            public void read(Segment segment, UpsertRules rules, RoaringBitmap docIds, Consumer<KeyedRows> batches) {
                KeyedRows batch = new KeyedRows(comparisonColumns == 1 ? Ranking.INTEGER : Ranking.OBJECT, BATCH_ROWS);
                for (int docId : docIds) {
                    Row row = row(segment.name(), docId);
                    KeyDigest key = digest(row.key(), secret);
                    batch.add(
                            docId,
                            key.high(),
                            key.low(),
                            comparisonColumns == 1 ? row.comparison() : 0,
                            comparisonColumns == 1 ? null : severalOf(row),
                            rules.deleteFieldId() != null && row.delete());
                    if (batch.isFull() || docId == docIds.last()) {
                        batches.accept(batch);
                        batch.clear();
                    }
                }
            }

            @Override
            public RowSources sources(Step.Moved move) {
                return sources.get(move.sourcesFile());
            }
        };
    }

    static KeyDigest digest(int key, long secret) {
        SplittableRandom random = new SplittableRandom(secret + key);
        return new KeyDigest(random.nextLong(), random.nextLong());
    }

    private ComparisonValues severalOf(Row row) {
        return new ComparisonValues(IntStream.range(0, comparisonColumns)
                .mapToObj(row.values()::get)
                .toArray(Long[]::new));
    }

    private long version() {
        return steps.size() + 1;
    }

    private void commit(Step step) {
        steps.add(step);
        winners.values().removeIf(row -> row.delete() && ttl != null && row.comparison() < highest - ttl);
    }

    /** Names fall as versions rise, so a fold that leaned on their order would show it. */
    private Segment store(List<Row> rows) {
        String name = "s" + (1_000_000 - files.size());
        files.put(name, rows);
        Segment segment = new Segment(
                name, name, 0, 0, files.size(), rows.size(), 0, 0, name, null, version(), Instant.EPOCH, Map.of());
        records.put(name, segment);
        return segment;
    }
}
