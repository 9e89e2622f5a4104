package io.winnow.minion;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.wire.Attempt;
import io.winnow.ingest.RowRouter;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Marks;
import io.winnow.table.config.Partitioning;
import io.winnow.table.config.TableConfig;
import io.winnow.table.state.PendingRescale;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes an executor's outputs fit their table, whatever the plugin did: its partitions, its sorted column and the marks. */
record Finisher(Attempt.Assignment assignment, Bench bench) {
    private static final Set<String> FRAMEWORK_MARKS =
            Set.of(Marks.COLUMNS, Marks.CODEC, Marks.SORTED_BY, Marks.RESCALED, Marks.LAST_WRITE);

    static void checkNotes(Map<String, String> notes) {
        if (!Collections.disjoint(notes.keySet(), FRAMEWORK_MARKS)) {
            throw PluginFault.because("put one of the framework's own marks on an input");
        }
    }

    List<LocalOutput> finish(List<LocalOutput> outputs) throws IOException {
        if (outputs.stream().map(output -> output.file().path()).distinct().count() < outputs.size()) {
            throw PluginFault.because("returned one output twice");
        }
        Map<String, String> shared = sharedByInputs();
        List<LocalOutput> finished = new ArrayList<>();
        for (LocalOutput output : outputs) {
            if (output.lot().target().offline()) {
                TableConfig offline = requireNonNull(assignment.offline()).config();
                for (LocalOutput part : split(output, offline.partitioning())) {
                    // The inputs' marks tell what was done in the REALTIME table, and would hide the rows from this
                    // one's tasks.
                    finished.addAll(sortAndMark(part, offline, Map.of()));
                }
            } else {
                checkPartition(output);
                for (LocalOutput marked : sortAndMark(output, assignment.config(), shared)) {
                    finished.addAll(dividedForRescale(marked));
                }
            }
        }
        return finished;
    }

    /** A combined row, or a query's, may have any value in the partition column. A merge changes none. */
    private void checkPartition(LocalOutput output) throws IOException {
        Partitioning partitioning = assignment.config().partitioning();
        if (partitioning.count() > 1
                && output.lot().order() == Lot.Order.UNKNOWN
                && !new RowRouter(partitioning, assignment.schema())
                        .route(output.file().path())
                        .keySet()
                        .equals(Set.of(output.partition()))) {
            throw PluginFault.because("wrote a row that does not belong in partition " + output.partition());
        }
    }

    private List<LocalOutput> sortAndMark(LocalOutput output, TableConfig config, Map<String, String> shared)
            throws IOException {
        Lot lot = output.lot();
        String sortedColumn = config.info(assignment.schema()).sortedColumn();
        Optional<List<LocalOutput>> sorted = sortedColumn == null || lot.order() == Lot.Order.BY_SORTED_COLUMN
                ? Optional.empty()
                : new OutputSorter(sortedColumn, bench).sort(output);
        boolean sameLayout = sorted.isEmpty()
                && lot.order() == Lot.Order.AS_STORED
                && assignment.inputs().size() == 1;
        Map<String, String> metadata = new HashMap<>(shared);
        metadata.keySet().removeIf(key -> !sameLayout && key.startsWith(Marks.LAYOUT));
        metadata.putAll(output.metadata());
        mark(metadata, lot.target().codec(), sortedColumn);
        return sorted.orElse(List.of(output)).stream()
                .map(each -> each.withOnly(metadata))
                .toList();
    }

    /** The parts stay in the old partition, and only name their new one. */
    private List<LocalOutput> dividedForRescale(LocalOutput output) throws IOException {
        PendingRescale rescale = assignment.rescale();
        if (rescale == null) {
            return List.of(output);
        }
        return split(output, rescale.partitioning()).stream()
                .map(part -> (LocalOutput) part.in(output.partition()).withMetadata(rescale.mark(part.partition())))
                .toList();
    }

    private List<LocalOutput> split(LocalOutput output, Partitioning partitioning) throws IOException {
        return new OutputSplitter(partitioning, assignment.schema(), bench).split(output);
    }

    private Map<String, String> sharedByInputs() {
        Map<String, String> shared = new HashMap<>(assignment.inputs().get(0).metadata());
        assignment
                .inputs()
                .forEach(input -> shared.entrySet().retainAll(input.metadata().entrySet()));
        shared.keySet().removeIf(key -> key.startsWith(assignment.taskType() + ".") || key.equals(Marks.OPEN_SINCE));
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
