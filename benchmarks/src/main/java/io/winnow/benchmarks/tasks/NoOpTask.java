package io.winnow.benchmarks.tasks;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Subtask;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** A plugin with a subtask for each segment. It commits the least that the SPI allows: a note on its input. */
final class NoOpTask implements TaskPlugin {
    static final String TYPE = "NoOpTask";

    private final AtomicLong executions = new AtomicLong();

    long executions() {
        return executions.get();
    }

    @Override
    public String taskType() {
        return TYPE;
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of();
    }

    @Override
    public TaskGenerator generator() {
        return request -> new Plan(
                request.segments().stream()
                        .filter(candidate -> candidate.withheld() == null)
                        .map(candidate ->
                                new Subtask(List.of(candidate.segment().name()), Map.of()))
                        .toList(),
                List.of(),
                List.of());
    }

    @Override
    public TaskExecutor executor() {
        return context -> {
            executions.incrementAndGet();
            return TaskResult.unchanged(Map.of(TYPE + ".seen", "true"));
        };
    }
}
