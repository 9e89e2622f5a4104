package io.winnow.tasks.layout.refresh;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.Sql;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.settings.InvalidSettingException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out the segments that a subtask's rows make, and writes them. No row is held in the heap. */
final class Refresh {
    private final TaskContext context;
    private final Layout layout;
    private final @Nullable Cutting cutting;
    private final Arrangement arrangement;

    /** An output to be. Neighbours in one time bucket have equal marks. */
    record Piece(long rows, Map<String, String> marks) {}

    /** @param cutting null to keep the bounds of the only input */
    Refresh(TaskContext context, Layout layout, @Nullable Cutting cutting) {
        this.context = context;
        this.layout = layout;
        this.cutting = cutting;
        this.arrangement = cutting == null
                ? new Arrangement(null, List.of(), layout.order())
                : new Arrangement(cutting.granularity(), cutting.dimensions(), layout.order());
    }

    static List<Output> marked(List<Output> outputs, List<Piece> pieces) {
        return IntStream.range(0, outputs.size())
                .mapToObj(index ->
                        outputs.get(index).withMetadata(pieces.get(index).marks()))
                .toList();
    }

    List<Piece> pieces() throws IOException {
        if (cutting == null) {
            SegmentInfo input = context.inputs().get(0);
            return List.of(new Piece(input.rows(), layout.releases(input) ? Map.of() : Cutting.marksOn(input)));
        }
        Map<@Nullable Long, Cutter> buckets = new LinkedHashMap<>();
        try (RowReader counts = context.query(arrangement.buckets())) {
            long outputs = 0;
            for (Row count = counts.next(); count != null; count = counts.next()) {
                long rows = (Long) requireNonNull(count.get(1));
                outputs += cutting.size().segmentsFor(rows);
                if (outputs > Cutting.MAX_OUTPUTS) {
                    throw new InvalidSettingException("These rows would be cut into more than " + Cutting.MAX_OUTPUTS
                            + " segments, so nothing was changed. Let these settings make larger ones: "
                            + cutting.settingNames() + ".");
                }
                buckets.put((Long) count.get(0), new Cutter(cutting.size(), rows));
            }
        }
        if (cutting.dimensions().isEmpty() || buckets.values().stream().noneMatch(Cutter::divides)) {
            buckets.values().forEach(cutter -> cutter.add(cutter.rows()));
        } else {
            try (RowReader values = context.query(arrangement.dimensionValues())) {
                for (Cutter cutter : buckets.values()) {
                    feed(cutter, values);
                }
            }
        }
        List<Piece> pieces = new ArrayList<>();
        for (Map.Entry<@Nullable Long, Cutter> bucket : buckets.entrySet()) {
            Cutter cutter = bucket.getValue();
            Map<String, String> marks = cutting.marks(RunMark.of(context.inputs(), bucket.getKey(), cutter.rows()));
            cutter.finish().forEach(size -> pieces.add(new Piece(size, marks)));
        }
        return pieces;
    }

    /** Whether one input is to become one output, with its rows in the same order. */
    boolean isInPlace(List<Piece> pieces) throws IOException {
        SegmentInfo input = context.inputs().get(0);
        // A merge of one input would pass on the very marks that a release must drop.
        if (context.inputs().size() > 1 || pieces.size() > 1 || layout.releases(input)) {
            return false;
        }
        RowOrder order = layout.order();
        if (order == null
                ? arrangement.dimensions().isEmpty()
                : layout.orderDifference(input).isEmpty()) {
            return true;
        }
        // Rows hardly ever arrive along a curve, and finding out costs much of what the rewrite does.
        return (order == null || !order.isCurve()) && isInOrder();
    }

    List<Output> write(List<Piece> pieces) throws IOException {
        Piece first = pieces.get(0);
        if (cutting != null
                && !layout.ordersAcrossSegments()
                && first.marks().equals(pieces.get(pieces.size() - 1).marks())) {
            return marked(context.merge(new OutputLimits(first.rows(), Long.MAX_VALUE)), pieces);
        }
        List<Column> wide = context.tooWideToSort(context.table().columns());
        List<String> columns = context.table().columns().stream()
                .filter(column -> !wide.contains(column))
                .map(Column::name)
                .toList();
        List<Long> sizes = pieces.stream().map(Piece::rows).toList();
        try (RowReader rows = context.query(arrangement.rows(columns, sizes), wide);
                RowWriter writer = context.writeRows(OutputLimits.NONE)) {
            int piece = 0;
            long written = 0;
            for (Row row = rows.next(); row != null; row = rows.next()) {
                writer.write(row);
                if (++written == sizes.get(piece)) {
                    writer.cut();
                    piece++;
                    written = 0;
                }
            }
            return marked(writer.finish(), pieces);
        }
    }

    /** Reads one bucket's rows, and counts those of each value. */
    private void feed(Cutter cutter, RowReader values) throws IOException {
        Row previous = requireNonNull(values.next());
        long equalRows = 1;
        for (long read = 1; read < cutter.rows(); read++) {
            Row row = requireNonNull(values.next());
            if (!haveEqualDimensions(row, previous)) {
                cutter.add(equalRows);
                equalRows = 0;
            }
            equalRows++;
            previous = row;
        }
        cutter.add(equalRows);
    }

    private boolean haveEqualDimensions(Row one, Row other) {
        for (int column = 0; column < arrangement.dimensions().size(); column++) {
            if (!Objects.equals(one.get(column), other.get(column))) {
                return false;
            }
        }
        return true;
    }

    private boolean isInOrder() throws IOException {
        try (RowReader rows = context.query(arrangement.rows(List.of(), List.of()))) {
            long previous = -1;
            for (Row row = rows.next(); row != null; row = rows.next()) {
                long source = (Long) requireNonNull(row.get(Sql.SOURCE));
                if (source < previous) {
                    return false;
                }
                previous = source;
            }
        }
        return true;
    }
}
