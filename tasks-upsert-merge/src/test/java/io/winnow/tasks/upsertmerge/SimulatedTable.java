package io.winnow.tasks.upsertmerge;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.execute.TaskResult;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Subtask;
import io.winnow.spi.settings.TaskSettings;
import java.io.IOException;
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
            Plan plan = Fixtures.plan(settings, segments());
            if (plan.subtasks().isEmpty() && plan.drop().isEmpty()) {
                return;
            }
            plan.drop().forEach(live::remove);
            for (Subtask subtask : plan.subtasks()) {
                merge(subtask.inputs().stream().map(live::get).toList());
            }
        }
        throw new AssertionError("Still busy after " + maxRuns + " runs");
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

    private void merge(List<Candidate> inputs) throws IOException {
        TaskResult result = Fixtures.PLUGIN.executor().execute(new FakeContext(settings, inputs, writer));
        merges++;
        version++;
        SegmentInfo newest = inputs.get(inputs.size() - 1).segment();
        for (int i = 0; i < result.outputs().size(); i++) {
            FakeContext.FakeOutput output =
                    (FakeContext.FakeOutput) result.outputs().get(i);
            String name = result.namePrefix() + "__" + version + "__" + i;
            SegmentInfo segment = new SegmentInfo(
                    name,
                    newest.partition(),
                    output.rows(),
                    output.bytes(),
                    version,
                    Fixtures.NOW,
                    newest.timeRange(),
                    output.metadata());
            live.put(name, new Candidate(segment, OptionalLong.of(output.rows()), null));
            rowsWritten += output.rows();
        }
        inputs.forEach(
                input -> live.put(input.segment().name(), new Candidate(input.segment(), OptionalLong.of(0), null)));
    }
}
