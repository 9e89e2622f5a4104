package io.winnow.segment;

import io.winnow.segment.column.FormatException;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.file.StoredGroup;
import io.winnow.spi.data.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.parquet.format.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/**
 * What a table format records of a segment.
 *
 * @param columns by id, those of the single-valued columns that the file stores
 */
public record SegmentFooter(long rows, List<Long> rowGroupOffsets, Map<Integer, StoredColumn> columns) {
    /** @param bounds as in {@link ColumnStatistics} */
    public record StoredColumn(
            long bytes, OptionalLong nulls, @Nullable ValueRange bounds) {}

    /** @throws DamagedSegmentException if the file is not a segment */
    public static SegmentFooter read(Path segment, List<Column> columns) throws IOException {
        try (SegmentSource source = SegmentSource.open(segment)) {
            List<StoredGroup> groups = source.input().groups();
            Map<Integer, StoredColumn> stored = new HashMap<>();
            for (Column column : columns) {
                List<ColumnMetaData> chunks = source.decode(() -> chunksOf(column, groups));
                if (!column.multiValue() && !chunks.isEmpty()) {
                    stored.put(column.id(), summed(chunks, ColumnStatistics.of(source, column)));
                }
            }
            return new SegmentFooter(
                    source.input().rows(),
                    source.decode(() -> groups.stream().map(StoredGroup::offset).toList()),
                    Map.copyOf(stored));
        }
    }

    private static List<ColumnMetaData> chunksOf(Column column, List<StoredGroup> groups) throws FormatException {
        List<ColumnMetaData> chunks = new ArrayList<>();
        for (StoredGroup group : groups) {
            group.meta(new Leaf(column)).ifPresent(chunks::add);
        }
        return chunks;
    }

    private static StoredColumn summed(List<ColumnMetaData> chunks, ColumnStatistics statistics) {
        boolean counted = chunks.stream()
                .allMatch(chunk ->
                        chunk.isSetStatistics() && chunk.getStatistics().isSetNull_count());
        return new StoredColumn(
                chunks.stream()
                        .mapToLong(ColumnMetaData::getTotal_compressed_size)
                        .sum(),
                counted
                        ? OptionalLong.of(chunks.stream()
                                .mapToLong(chunk -> chunk.getStatistics().getNull_count())
                                .sum())
                        : OptionalLong.empty(),
                statistics.bounds());
    }
}
