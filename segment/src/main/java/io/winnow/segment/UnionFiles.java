package io.winnow.segment;

import io.winnow.segment.column.Leaf;
import io.winnow.segment.file.ColumnLookup;
import io.winnow.segment.file.Crew;
import io.winnow.segment.file.GroupSize;
import io.winnow.segment.file.ParquetOutput;
import io.winnow.segment.schema.ParquetSchema;
import io.winnow.spi.data.Codec;
import io.winnow.spi.execute.OutputLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.parquet.format.SchemaElement;

/**
 * Reads and merges files from any writer as if all had one schema, which must be a {@link ParquetSchema#union union}
 * that includes theirs. Safe for many threads, each of which has one input open at a time.
 */
public final class UnionFiles {
    private final ParquetSchema schema;
    private final Map<String, String> metadata;
    private final List<Leaf> leaves;
    private final Map<List<SchemaElement>, ColumnLookup> lookups = new ConcurrentHashMap<>();

    /** @param metadata the key-value metadata of every output */
    public UnionFiles(ParquetSchema schema, Map<String, String> metadata) {
        this.schema = schema;
        this.metadata = Map.copyOf(metadata);
        this.leaves = schema.leaves();
    }

    /**
     * As {@link SegmentMerger#merge}, but without a valid row there is one output, which holds only the schema.
     *
     * @param threads the most to use, the caller's included. The outputs' bytes do not depend on the number
     */
    public List<SegmentFile> merge(
            List<MergeInput> inputs, OutputLimits limits, Path directory, Progress progress, int threads)
            throws IOException {
        MergeHost host = MergeHost.withThreads(threads);
        OutputShape shape = new OutputShape(Codec.DEFAULT, limits, GroupSize.DEFAULT);
        OutputPacker packer = new OutputPacker(directory, leaves, metadata, shape, new Crew(host.threads()));
        List<SegmentFile> outputs =
                Merge.run(inputs, this::open, leaves, packer, progress, host).outputs();
        return outputs.isEmpty() ? List.of(writeEmpty(limits, directory)) : outputs;
    }

    private SegmentFile writeEmpty(OutputLimits limits, Path directory) throws IOException {
        Files.createDirectories(directory);
        try (ChecksummedFile file = new ChecksummedFile(directory.resolve(UUID.randomUUID() + ".parquet"))) {
            long bytes = new ParquetOutput(leaves, metadata).finish(file.stream());
            if (bytes > limits.maxBytes()) {
                throw new OutputTooLargeException(bytes, limits.maxBytes());
            }
            return file.keep(0, bytes);
        }
    }

    /** The names are among the schema's {@link ParquetSchema#scalarColumns}. */
    public ColumnBatches read(Path file, List<String> columns) throws IOException {
        return ColumnBatches.open(
                file, this::open, columns.stream().map(this::scalar).toList());
    }

    private Leaf scalar(String name) {
        return leaves.stream()
                .filter(leaf -> !leaf.isList() && leaf.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The schema has no scalar column " + name));
    }

    private SegmentSource open(Path file) throws IOException {
        return SegmentSource.open(file, elements -> {
            ColumnLookup lookup = lookups.get(elements);
            if (lookup == null) {
                lookup = schema.lookupIn(ParquetSchema.parse(elements));
                lookups.put(elements, lookup);
            }
            return lookup;
        });
    }
}
