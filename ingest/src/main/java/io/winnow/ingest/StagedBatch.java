package io.winnow.ingest;

import java.util.List;

/**
 * One request body as segments.
 *
 * @param segments by partition, and in row order within one
 * @param ignoredColumns names in the body that the schema lacks, in the order met; the list is capped
 */
public record StagedBatch(List<StagedSegment> segments, long rows, List<String> ignoredColumns) {
    public StagedBatch {
        segments = List.copyOf(segments);
        ignoredColumns = List.copyOf(ignoredColumns);
    }
}
