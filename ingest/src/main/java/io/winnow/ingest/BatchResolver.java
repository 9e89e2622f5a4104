package io.winnow.ingest;

import static java.util.Objects.requireNonNull;

import io.winnow.ingest.Holders.Holder;
import io.winnow.ingest.read.BadValueException;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentFile;
import io.winnow.segment.SegmentReader;
import io.winnow.spi.data.Column;
import io.winnow.table.config.Field;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.error.WinnowException;
import io.winnow.table.value.Footprint;
import io.winnow.table.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Resolves staged rows against the rows that hold their keys, and against each other in their order.
 *
 * <p>Memory does not grow with the batch. If a partition's rows or their holders are over the budget, the rows are split
 * on disk by a hash of the key until each part fits. The rows of one key always stay together.
 */
public final class BatchResolver {
    private static final long DEFAULT_BUDGET = 32L << 20;
    private static final int FAN_OUT = 8;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final Schema schema;
    private final TableConfig config;
    private final Path folder;
    private final long budget;
    private final RowResolver resolver;

    /** Where resolved rows and refusals go. */
    private record Run(int partition, Holders holders, BatchedLanes out, Consumer<WinnowException> refusals) {
        void store(@Nullable Object[] row) throws IOException {
            out.write(partition, row);
        }
    }

    /** @param folder scratch space, which the caller deletes */
    public BatchResolver(Schema schema, TableConfig config, Path folder) {
        this(schema, config, folder, DEFAULT_BUDGET);
    }

    /** @param budget bytes for the rows of one part, and as many again for their holders */
    BatchResolver(Schema schema, TableConfig config, Path folder, long budget) {
        this.schema = schema;
        this.config = config;
        this.folder = folder;
        this.budget = budget;
        resolver = new RowResolver(schema, config);
    }

    /**
     * Stages rows again that were staged under an earlier schema or partitioning. Otherwise a column that was added
     * since would read as its default, or be lost from the holder.
     */
    public List<StagedSegment> restage(List<StagedSegment> staged, Schema stagedUnder) throws IOException {
        Set<Integer> known = stagedUnder.fields().stream().map(Field::id).collect(Collectors.toSet());
        List<Column> columns = schema.columns();
        try (PartitionedWriter writer = new PartitionedWriter(schema, config, folder, StagingLimits.DEFAULT)) {
            forEachRow(staged.stream().map(StagedSegment::file).toList(), row -> {
                for (int index = 0; index < row.length; index++) {
                    row[index] = known.contains(columns.get(index).id()) ? row[index] : null;
                }
                writer.write(row);
                return true;
            });
            return writer.finish();
        }
    }

    /**
     * The segments to append. The staged ones are left as they are, so that they can be resolved again.
     *
     * @param refusals told of each row that the table cannot take. The row is left out, unless this throws.
     */
    public List<StagedSegment> resolve(List<StagedSegment> staged, Holders holders, Consumer<WinnowException> refusals)
            throws IOException {
        SortedMap<Integer, List<SegmentFile>> byPartition = staged.stream()
                .collect(Collectors.groupingBy(
                        StagedSegment::partition,
                        TreeMap::new,
                        Collectors.mapping(StagedSegment::file, Collectors.toList())));
        List<StagedSegment> resolved = new ArrayList<>();
        try (BatchedLanes out = new BatchedLanes(schema.columns(), folder, StagingLimits.DEFAULT)) {
            for (Map.Entry<Integer, List<SegmentFile>> files : byPartition.entrySet()) {
                int partition = files.getKey();
                resolve(new Run(partition, holders, out, refusals), files.getValue(), 0);
                for (SegmentFile file : out.finishLanes().getOrDefault(partition, List.of())) {
                    resolved.add(new StagedSegment(file, partition, TimeRanges.of(file.path(), schema, config)));
                }
            }
            out.handOver();
        }
        return resolved;
    }

    private void resolve(Run run, List<SegmentFile> files, int depth) throws IOException {
        Optional<List<Holder>> found = keysIfFew(files)
                .flatMap(keys -> run.holders().of(run.partition(), keys, resolver.fieldIdsRead(), budget));
        if (found.isEmpty()) {
            resolveInParts(run, files, depth);
            return;
        }
        Map<List<Object>, Holder> holders = new HashMap<>();
        found.get().forEach(holder -> holders.put(resolver.keyOf(holder.values()), holder));
        // Only a key's last winner is stored merged, or else a growing list would be stored once for each of its rows.
        Map<List<Object>, @Nullable Object[]> lastWinners = new LinkedHashMap<>();
        forEachRow(files, staged -> {
            @Nullable Object[] row = staged.clone();
            try {
                if (resolver.resolve(row, holders)) {
                    List<Object> key = resolver.keyOf(row);
                    @Nullable Object[] earlier = lastWinners.remove(key);
                    lastWinners.put(key, staged);
                    if (earlier != null) {
                        run.store(resolver.superseded(earlier));
                    }
                } else if (resolver.storesLateRows()) {
                    run.store(row);
                }
            } catch (BadValueException e) {
                run.refusals().accept(e.at(resolver.describe(staged)));
            }
            return true;
        });
        // They come last, and are nowhere lower than their keys' other rows, so the fold picks them too.
        for (List<Object> key : lastWinners.keySet()) {
            run.store(requireNonNull(holders.get(key)).values());
        }
    }

    /** Every row counts, since each may add to its key's lists. One key cannot be split, and needs no budget. */
    private Optional<Set<List<Object>>> keysIfFew(List<SegmentFile> files) throws IOException {
        Set<List<Object>> keys = new HashSet<>();
        long[] bytes = {0};
        boolean few = forEachRow(files, row -> {
            keys.add(resolver.keyOf(row));
            bytes[0] += Footprint.ofRow(row);
            return bytes[0] <= budget || keys.size() == 1;
        });
        return few ? Optional.of(keys) : Optional.empty();
    }

    private void resolveInParts(Run run, List<SegmentFile> files, int depth) throws IOException {
        try (BatchedLanes parts = new BatchedLanes(schema.columns(), folder, StagingLimits.DEFAULT)) {
            forEachRow(files, row -> {
                parts.write(partOf(resolver.keyOf(row), depth), row);
                return true;
            });
            for (List<SegmentFile> part : parts.finishLanes().values()) {
                resolve(run, part, depth + 1);
                for (SegmentFile file : part) {
                    Files.delete(file.path());
                }
            }
        }
    }

    /** Another function at each depth. Keys with equal hash codes, such as "Aa" and "BB", must part in the end too. */
    private static int partOf(List<Object> key, int depth) {
        long hash = mix(depth + 1L);
        for (Object part : key) {
            String text = Values.toText(part);
            hash = mix(hash + text.length());
            for (int index = 0; index < text.length(); index++) {
                hash = mix(hash + text.charAt(index));
            }
        }
        return Math.floorMod(hash, FAN_OUT);
    }

    private static long mix(long value) {
        long product = value * GOLDEN_RATIO;
        return product ^ (product >>> Integer.SIZE);
    }

    private interface RowVisitor {
        /** Returns whether to go on. */
        boolean visit(@Nullable Object[] row) throws IOException;
    }

    /** Returns whether it reached the end. */
    private boolean forEachRow(List<SegmentFile> files, RowVisitor visitor) throws IOException {
        for (SegmentFile file : files) {
            try (SegmentReader reader = SegmentReader.open(file.path())) {
                for (RowCursor rows = reader.read(schema.columns(), null); rows.next(); ) {
                    if (!visitor.visit(rows.row())) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
