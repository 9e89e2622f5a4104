package io.winnow.minion;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.wire.Attempt;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Marks;
import io.winnow.table.config.TableConfig;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes an executor's outputs fit their table, whatever the plugin did: its partitions, its sorted column and the marks. */
record Finisher(Attempt.Assignment assignment, Bench bench) {
    private static final Set<String> FRAMEWORK_MARKS = Set.of(Marks.COLUMNS, Marks.CODEC, Marks.SORTED_BY);

    List<LocalOutput> finish(List<LocalOutput> outputs) throws IOException {
        Map<String, String> shared = sharedByInputs();
        List<LocalOutput> finished = new ArrayList<>();
        for (LocalOutput output : outputs) {
            boolean offline = output.lot().target().offline();
            TableConfig config = offline ? requireNonNull(assignment.offline()).config() : assignment.config();
            String sortedColumn = config.info(assignment.schema()).sortedColumn();
            List<LocalOutput> parts = offline
                    ? new OutputSplitter(config.partitioning(), assignment.schema(), bench).split(output)
                    : List.of(output);
            for (LocalOutput part : parts) {
                Optional<List<LocalOutput>> sorted =
                        sortedColumn == null || part.lot().order() == Lot.Order.BY_SORTED_COLUMN
                                ? Optional.empty()
                                : new OutputSorter(sortedColumn, bench).sort(part);
                boolean sameLayout = sorted.isEmpty()
                        && part.lot().order() == Lot.Order.AS_STORED
                        && assignment.inputs().size() == 1;
                Map<String, String> metadata = new HashMap<>(shared);
                metadata.keySet().removeIf(key -> !sameLayout && key.startsWith(Marks.LAYOUT));
                metadata.putAll(part.metadata());
                mark(metadata, part.lot().target().codec(), sortedColumn);
                sorted.orElse(List.of(part)).forEach(each -> finished.add(each.withMetadata(metadata)));
            }
        }
        return finished;
    }

    private Map<String, String> sharedByInputs() {
        Map<String, String> shared = new HashMap<>(assignment.inputs().get(0).metadata());
        assignment
                .inputs()
                .forEach(input -> shared.entrySet().retainAll(input.metadata().entrySet()));
        shared.keySet().removeIf(key -> key.startsWith(assignment.taskType() + "."));
        return shared;
    }

    private void mark(Map<String, String> metadata, Codec codec, @Nullable String sortedColumn) {
        metadata.keySet().removeAll(FRAMEWORK_MARKS);
        metadata.putAll(assignment.schema().marks());
        if (!codec.equals(Codec.DEFAULT)) {
            metadata.put(Marks.CODEC, codec.toString());
        }
        if (sortedColumn != null) {
            metadata.put(Marks.SORTED_BY, sortedColumn);
        }
    }
}
