package io.winnow.tasks.upsertmerge;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.execute.TaskResult;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Subtask;
import io.winnow.spi.settings.TaskSettings;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** An idle table on which the real generator and executor take turns. */
final class SimulatedTable {
    private final Map<String, Candidate> live = new LinkedHashMap<>();
    private final TaskSettings settings;
    private final FakeContext.Writer writer;
    private long version;
    private long rowsWritten;
    private int merges;

    SimulatedTable(List<Candidate> segments, TaskSettings settings, FakeContext.Writer writer) {
        segments.forEach(candidate -> live.put(candidate.segment().name(), candidate));
        this.settings = settings;
        this.writer = writer;
        this.version = segments.size();
    }

    /** Schedules until a run finds nothing to do, and fails if none of {@code maxRuns} does. */
    void comeToRest(int maxRuns) throws IOException {
        for (int run = 0; run < maxRuns; run++) {
            if (!run(Fixtures.PLUGIN, settings)) {
                return;
            }
        }
        throw new AssertionError("Still busy after " + maxRuns + " runs");
    }

    /** One run of either task. Returns whether it had anything to do. */
    boolean run(TaskPlugin task, TaskSettings taskSettings) throws IOException {
        Plan plan = task.generator().plan(new PlanRequest(Fixtures.TABLE, segments(), taskSettings, Fixtures.NOW));
        plan.drop().forEach(live::remove);
        for (Subtask subtask : plan.subtasks()) {
            List<Candidate> inputs = subtask.inputs().stream().map(live::get).toList();
            commit(inputs, task.executor().execute(new FakeContext(taskSettings, inputs, writer)));
        }
        return !plan.subtasks().isEmpty() || !plan.drop().isEmpty();
    }

    List<Candidate> segments() {
        return List.copyOf(live.values());
    }

    List<Long> rowCounts() {
        return live.values().stream()
                .map(candidate -> candidate.segment().rows())
                .toList();
    }

    long rowsWritten() {
        return rowsWritten;
    }

    int merges() {
        return merges;
    }

    private void commit(List<Candidate> inputs, TaskResult result) {
        merges++;
        version++;
        SegmentInfo newest = inputs.get(inputs.size() - 1).segment();
        for (int i = 0; i < result.outputs().size(); i++) {
            FakeContext.FakeOutput output =
                    (FakeContext.FakeOutput) result.outputs().get(i);
            String name = result.namePrefix() + "__" + version + "__" + i;
            // As in the framework, the marks of a layout pass through the rewrite of a single input.
            Map<String, String> metadata = new HashMap<>(inputs.size() == 1 ? newest.metadata() : Map.of());
            metadata.putAll(output.metadata());
            SegmentInfo segment = new SegmentInfo(
                    name,
                    newest.partition(),
                    output.rows(),
                    output.bytes(),
                    version,
                    Fixtures.NOW,
                    newest.timeRange(),
                    metadata);
            live.put(name, new Candidate(segment, OptionalLong.of(output.rows()), null));
            rowsWritten += output.rows();
        }
        inputs.forEach(
                input -> live.put(input.segment().name(), new Candidate(input.segment(), OptionalLong.of(0), null)));
    }
}
