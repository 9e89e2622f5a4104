package io.winnow.compact;

import io.winnow.segment.schema.ParquetSchema;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a compaction will do. Folders, and the files of each, are in order of their paths.
 *
 * @param schema of every output
 * @param metadata of every output
 * @param droppedMetadata the keys of the inputs' metadata that would not be true of the outputs
 */
public record Plan(
        CompactSettings settings,
        List<Folder> folders,
        ParquetSchema schema,
        Map<String, String> metadata,
        List<String> droppedMetadata,
        List<Skipped> skipped) {
    /**
     * Files that are merged together.
     *
     * @param path below IN and below OUT; empty for the top
     * @param deduplication empty to keep every row
     */
    public record Folder(Path path, List<InputFile> files, Optional<Deduplication> deduplication) {
        public Totals totals() {
            return Totals.sum(files.stream().map(file -> new Totals(1, file.rows(), file.bytes())));
        }
    }

    /** The columns to read. Partition columns are left out, being constant, so even the key may be empty. */
    public record Deduplication(List<String> key, Optional<String> comparison) {
        /** The key's columns, then the comparison column. */
        List<String> names() {
            return Stream.concat(key.stream(), comparison.stream()).toList();
        }
    }

    public Totals totals() {
        return Totals.sum(folders.stream().map(Folder::totals));
    }
}
