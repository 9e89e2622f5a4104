package io.winnow.ingest;

import java.util.List;

/**
 * One request body as segments.
 *
 * @param segments by partition, and in row order within one
 * @param filteredRows left out by the table's filter, and not counted in {@code rows}
 * @param ignoredColumns names in the body that the schema lacks, in the order met; the list is capped
 */
public record StagedBatch(List<StagedSegment> segments, long rows, long filteredRows, List<String> ignoredColumns) {
    public StagedBatch {
        segments = List.copyOf(segments);
        ignoredColumns = List.copyOf(ignoredColumns);
    }
}
