package io.winnow.controller.policy;

import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.state.RunMark;
import io.winnow.table.state.TaskControl;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Runs a generator after so many appends, after so much time, or by both.
 *
 * @param commits unused by {@link Strategy#TIME_ELAPSED}
 * @param period unused by the strategies that only count commits
 */
public record CommitTrigger(Strategy strategy, long commits, Duration period) {
    /** Apache Hudi's names. All but the second count commits from the last run that completed. */
    public enum Strategy {
        NUM_COMMITS,
        NUM_COMMITS_AFTER_LAST_REQUEST,
        TIME_ELAPSED,
        NUM_AND_TIME,
        NUM_OR_TIME
    }

    /** @throws InvalidSettingException if the strategy and the settings that it needs do not match */
    public static Optional<CommitTrigger> of(TaskSettings settings) {
        Optional<Long> commits = settings.find(CommonSettings.TRIGGER_COMMITS);
        Optional<Duration> period = settings.find(CommonSettings.TRIGGER_PERIOD);
        Optional<Strategy> named = settings.find(CommonSettings.TRIGGER_STRATEGY);
        if (named.isEmpty() && commits.isEmpty() && period.isEmpty()) {
            return Optional.empty();
        }
        Strategy strategy = named.orElse(
                commits.isEmpty()
                        ? Strategy.TIME_ELAPSED
                        : period.isEmpty() ? Strategy.NUM_COMMITS_AFTER_LAST_REQUEST : Strategy.NUM_OR_TIME);
        boolean countsCommits = strategy != Strategy.TIME_ELAPSED;
        boolean countsTime = strategy != Strategy.NUM_COMMITS && strategy != Strategy.NUM_COMMITS_AFTER_LAST_REQUEST;
        if (commits.isPresent() != countsCommits || period.isPresent() != countsTime) {
            throw new InvalidSettingException("triggerStrategy %s goes %s triggerCommits and %s triggerPeriod"
                    .formatted(strategy, countsCommits ? "with" : "without", countsTime ? "with" : "without"));
        }
        return Optional.of(new CommitTrigger(strategy, commits.orElse(0L), period.orElse(Duration.ZERO)));
    }

    /** While a run has not completed, only a further append or another whole period makes it due again. */
    public boolean isDue(long appends, TaskControl control, Instant now) {
        RunMark request = control.lastRequest();
        RunMark counted = strategy == Strategy.NUM_COMMITS_AFTER_LAST_REQUEST ? request : control.lastCompletion();
        boolean enoughCommits = appends > request.appends() && appends - counted.appends() >= commits;
        boolean enoughTime = !request.at().plus(period).isAfter(now);
        return switch (strategy) {
            case NUM_COMMITS, NUM_COMMITS_AFTER_LAST_REQUEST -> enoughCommits;
            case TIME_ELAPSED -> enoughTime;
            case NUM_AND_TIME -> enoughCommits && enoughTime;
            case NUM_OR_TIME -> enoughCommits || enoughTime;
        };
    }

    public String inWords() {
        String byCommits = commits == 1 ? "after every append" : "after every " + commits + " appends";
        String byTime = Periods.inWords(period);
        return switch (strategy) {
            case NUM_COMMITS -> byCommits + ", counted from the last run that completed";
            case NUM_COMMITS_AFTER_LAST_REQUEST -> byCommits;
            case TIME_ELAPSED -> "every " + byTime;
            case NUM_AND_TIME -> byCommits + ", but at most every " + byTime;
            case NUM_OR_TIME -> byCommits + " or every " + byTime + ", whichever comes first";
        };
    }
}
