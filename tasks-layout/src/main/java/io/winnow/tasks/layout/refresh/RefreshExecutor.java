package io.winnow.tasks.layout.refresh;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import java.io.IOException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Takes the cheapest way to the layout: marks alone, the page-level merge, or a sort. */
final class RefreshExecutor implements TaskExecutor {
    private static final String NAME_PREFIX = "refreshed";
    private static final String TIME = RefreshSegmentTask.TYPE + ".time";
    private static final DateTimeFormatter TIME_FORMAT = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    @Override
    public TaskResult execute(TaskContext context) throws IOException {
        Layout layout = RefreshSettings.layout(context.table(), context.settings());
        Map<String, String> marks = new HashMap<>(layout.marks());
        marks.put(TIME, TIME_FORMAT.format(context.clock().instant()));
        if (layout.codec() != null) {
            context.compressWith(layout.codec());
        }
        Job job = Job.of(context.parameters());
        RowFilter filter = layout.filter();
        boolean filtered = filter != null
                && !context.inputs().stream().allMatch(filter::wasAppliedTo)
                && context.retain(filter.condition()) > 0;
        Refresh refresh = new Refresh(context, layout, job.cut() ? layout.cutting() : null);
        List<Refresh.Piece> pieces = refresh.pieces();
        if (pieces.isEmpty()) {
            return new TaskResult(NAME_PREFIX, List.of());
        }
        boolean inPlace = refresh.isInPlace(pieces);
        SegmentInfo input = context.inputs().get(0);
        // A cut looks at valid rows alone, so the file may have others that lie outside its bounds.
        boolean sameRows = !filtered && !job.dropSuperseded() && pieces.get(0).rows() == input.rows();
        if (inPlace && sameRows && layout.encodingDifferences(input).isEmpty()) {
            marks.putAll(pieces.get(0).marks());
            return TaskResult.unchanged(marks);
        }
        List<Output> outputs =
                inPlace ? Refresh.marked(context.merge(OutputLimits.NONE), pieces) : refresh.write(pieces);
        return new TaskResult(
                NAME_PREFIX,
                outputs.stream().map(output -> output.withMetadata(marks)).toList());
    }
}
