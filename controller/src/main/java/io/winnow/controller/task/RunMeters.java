package io.winnow.controller.task;

import io.winnow.cluster.metrics.Labels;
import io.winnow.cluster.metrics.Metric;
import io.winnow.cluster.metrics.Tally;

/** What generator runs add to this controller's counters. */
public record RunMeters(Tally tally) {
    private static final Metric FIRINGS = Metric.counter(
            "pinot_controller_cronSchedulerJobTriggered_Count",
            "Generator runs that a schedule or the period started.");
    private static final Metric SUBMITTED =
            Metric.counter("pinot_controller_numberTasksSubmitted_Count", "Subtasks recorded.");
    private static final Metric AD_HOC =
            Metric.counter("pinot_controller_numberAdhocTasksSubmitted_Count", "Tasks recorded by /tasks/execute.");

    void began(Run run) {
        if (run.trigger() == Run.Trigger.CRON_TRIGGER) {
            tally.add(FIRINGS, Labels.of(run.table(), run.taskType()), 1);
        }
    }

    void recorded(Run run, int subtasks) {
        Labels type = Labels.of("taskType", run.taskType());
        tally.add(SUBMITTED, type, subtasks);
        tally.add(AD_HOC, type, run.trigger() == Run.Trigger.ADHOC_TRIGGER ? 1 : 0);
    }
}
