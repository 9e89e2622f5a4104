package io.winnow.tasks.mergerollup.execute;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import io.winnow.tasks.mergerollup.plan.Window;
import io.winnow.tasks.mergerollup.settings.Buckets;
import io.winnow.tasks.mergerollup.settings.Level;
import io.winnow.tasks.mergerollup.settings.RollupSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Takes a window through one level, and marks each output with the last level that its rows have passed. */
public final class RollupExecutor implements TaskExecutor {
    private static final String PREFIX = "merged";
    private static final String TIME = "MergeRollupTask.time";

    @Override
    public TaskResult execute(TaskContext context) throws IOException {
        Window window = Window.of(context.parameters());
        List<Level> levels = RollupSettings.levels(context.table(), context.settings());
        int index = levels.stream().map(Level::name).toList().indexOf(window.level());
        Level level = levels.get(index);
        Map<String, String> marks = marks(level, context);
        List<SegmentInfo> inputs = context.inputs();
        if (level.onlyCopies() && isOneBucket(inputs, level.buckets())) {
            return window.keepsCuts() || (inputs.size() == 1 && inputs.get(0).rows() <= level.maxSegmentRows())
                    ? TaskResult.unchanged(marks)
                    : new TaskResult(PREFIX, marked(context.merge(level.limits()), marks));
        }
        try (RowWriter writer = context.writeRows(level.limits())) {
            WindowRewrite.Outputs written = WindowRewrite.run(context, level, window, writer);
            List<Output> outputs = new ArrayList<>(marked(written.finished(), marks));
            outputs.addAll(marked(written.carried(), index == 0 ? Map.of() : marks(levels.get(index - 1), context)));
            return new TaskResult(PREFIX, outputs).keeping(level.kept(context.table()));
        }
    }

    private static boolean isOneBucket(List<SegmentInfo> inputs, Buckets buckets) {
        return inputs.stream()
                        .map(input -> requireNonNull(input.timeRange()))
                        .flatMap(range -> Stream.of(range.start(), range.end()))
                        .map(buckets::of)
                        .distinct()
                        .count()
                == 1;
    }

    private static Map<String, String> marks(Level level, TaskContext context) {
        return Map.of(
                Marks.LEVEL, level.name(), TIME, Long.toString(context.clock().millis()));
    }

    private static List<Output> marked(List<Output> outputs, Map<String, String> marks) {
        return outputs.stream().map(output -> output.withMetadata(marks)).toList();
    }
}
