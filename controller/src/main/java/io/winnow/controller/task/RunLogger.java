package io.winnow.controller.task;

import io.winnow.spi.plan.Plan;
import io.winnow.table.error.WinnowException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what is new about each generator run, so that a schedule that fires every second does not fill the log. */
final class RunLogger {
    private static final Logger LOG = LoggerFactory.getLogger(Launcher.class);

    private final Map<GeneratorRuns.Key, String> lastSummary = new ConcurrentHashMap<>();

    /** @param thrown its stack trace is logged unless it is the failure itself */
    void failed(Run run, WinnowException failure, Throwable thrown) {
        if (isNews(run, failure.getMessage())) {
            LOG.warn(
                    "{} on {} failed: {}",
                    run.taskType(),
                    run.table(),
                    failure.getMessage(),
                    thrown == failure ? null : thrown);
        }
    }

    /** @param stalled why a background fold cannot run */
    void succeeded(Run run, Run.Result result, Planner.Planned planned, Optional<String> stalled) {
        Plan plan = planned.plan();
        String summary = "%d subtasks%s, %d segments dropped, left alone %s. %s"
                .formatted(
                        result.taskId().isPresent() ? plan.subtasks().size() : 0,
                        result.taskId().map(id -> " in " + id).orElse(""),
                        plan.drop().size(),
                        planned.skippedBy(),
                        Stream.concat(planned.problems().stream(), result.notice().stream())
                                .collect(Collectors.joining(" ")));
        if (run.isBackgroundFold()) {
            LOG.debug("{} on {}: {}", run.taskType(), run.table(), summary.strip());
            String trouble = String.join(" ", planned.problems()) + " " + stalled.orElse("");
            if (isNews(run, trouble) && !trouble.isBlank()) {
                LOG.warn("{} cannot fold {}: {}", run.taskType(), run.table(), trouble.strip());
            }
        } else if (isNews(run, summary) || !plan.drop().isEmpty()) {
            LOG.info("{} on {}: {}", run.taskType(), run.table(), summary.strip());
        }
    }

    private boolean isNews(Run run, String summary) {
        return !summary.equals(lastSummary.put(run.key(), summary));
    }
}
