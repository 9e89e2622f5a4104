package io.winnow.example.sort;

import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Sorts the valid rows of one segment in memory, and marks the output. */
final class SortExecutor implements TaskExecutor {
    private static final System.Logger LOG = System.getLogger("io.winnow.plugins." + SortSegmentsTask.TYPE);

    @Override
    public TaskResult execute(TaskContext context) throws IOException {
        SortSettings settings = SortSettings.from(context.settings());
        List<Row> rows = new ArrayList<>();
        try (RowReader reader = context.readValidRows();
                RowWriter writer = context.writeRows(OutputLimits.NONE)) {
            for (Row row = reader.next(); row != null; row = reader.next()) {
                rows.add(row);
            }
            rows.sort(order(settings));
            for (Row row : rows) {
                writer.write(row);
            }
            LOG.log(System.Logger.Level.INFO, "Sorted {0} rows by {1}", rows.size(), settings.mark());
            return new TaskResult(
                    "sorted",
                    writer.finish().stream()
                            .map(output -> output.withMetadata(SortSettings.MARK, settings.mark()))
                            .toList());
        }
    }

    @SuppressWarnings("unchecked") // The values of a single-valued column are of one comparable class.
    private static Comparator<Row> order(SortSettings settings) {
        Comparator<Object> ascending = (left, right) -> ((Comparable<Object>) left).compareTo(right);
        Comparator<Object> values = Comparator.nullsLast(
                settings.order() == SortSettings.Order.ASCENDING ? ascending : ascending.reversed());
        return (left, right) -> values.compare(left.get(settings.column()), right.get(settings.column()));
    }
}
