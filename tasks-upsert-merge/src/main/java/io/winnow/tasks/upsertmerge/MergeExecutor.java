package io.winnow.tasks.upsertmerge;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Merges a subtask's inputs, and records on each output where and when it came from. */
final class MergeExecutor implements TaskExecutor {
    static final String NAME_PREFIX = "compacted";
    private static final String MERGED_SEGMENTS = UpsertCompactMergeTask.TYPE + ".mergedSegments";
    private static final String TIME = UpsertCompactMergeTask.TYPE + ".time";

    @Override
    public TaskResult execute(TaskContext context) throws IOException {
        checkOnePartition(context.inputs());
        MergeSettings settings = MergeSettings.from(context.settings());
        OutputLimits limits = new OutputLimits(settings.maxOutputRows(), settings.maxOutputBytes());
        List<Output> merged = context.merge(limits);

        String inputNames = context.inputs().stream().map(SegmentInfo::name).collect(Collectors.joining(","));
        String time = Long.toString(context.clock().millis());
        List<Output> outputs = new ArrayList<>();
        for (int i = 0; i < merged.size(); i++) {
            Output output =
                    merged.get(i).withMetadata(MERGED_SEGMENTS, inputNames).withMetadata(TIME, time);
            // The last output ended because the rows ran out; any other ended at one of the two limits.
            boolean cutBySize = i < merged.size() - 1 && output.rows() < limits.maxRows();
            outputs.add(cutBySize ? SizeCut.mark(output, limits.maxBytes()) : output);
        }
        return new TaskResult(NAME_PREFIX, outputs);
    }

    private static void checkOnePartition(List<SegmentInfo> inputs) {
        if (inputs.isEmpty()) {
            throw new IllegalArgumentException("A merge needs inputs, and this subtask has none");
        }
        SegmentInfo first = inputs.get(0);
        for (SegmentInfo input : inputs) {
            if (input.partition() != first.partition()) {
                throw new IllegalArgumentException(
                        "The inputs of a merge must share one partition, but " + first.name() + " is in partition "
                                + first.partition() + " and " + input.name() + " is in partition " + input.partition());
            }
        }
    }
}
