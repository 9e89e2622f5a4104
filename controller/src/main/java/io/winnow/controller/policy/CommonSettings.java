package io.winnow.controller.policy;

import io.winnow.cluster.RoleProperties;
import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.wire.Verification;
import io.winnow.controller.cron.Schedule;
import io.winnow.controller.rows.ValidCounts;
import io.winnow.spi.data.Granularity;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The settings that any task type of a table may have. */
public final class CommonSettings {
    /** When the subtasks of a planned task run. */
    public enum ExecutionMode {
        ASYNC,
        INLINE,
        DEFERRED
    }

    private static final long MAX_SECONDS = Duration.ofDays(3_650).toSeconds();

    public static final Setting<Schedule> SCHEDULE =
            Setting.of("schedule", "cron", "When the generator runs: Quartz or five-field Unix cron.", Schedule::parse);
    public static final Setting<Long> TRIGGER_COMMITS =
            Setting.number("triggerCommits", 1, Long.MAX_VALUE, "Runs the generator after this many appends.");
    public static final Setting<Duration> TRIGGER_PERIOD =
            RoleProperties.positivePeriod("triggerPeriod", "Runs the generator when this much time has passed.");
    public static final Setting<CommitTrigger.Strategy> TRIGGER_STRATEGY = Setting.choice(
            "triggerStrategy",
            CommitTrigger.Strategy.class,
            "How triggerCommits and triggerPeriod count. By default, whichever is set and comes first.");
    public static final Setting<Boolean> CONTINUOUS = Setting.flag(
                    "continuous",
                    "Runs the generator whenever the table has changed and none of its subtasks waits for a slot.")
            .withDefault("false");
    public static final Setting<ExecutionMode> EXECUTION_MODE = Setting.choice(
                    "executionMode",
                    ExecutionMode.class,
                    "ASYNC runs tasks in the background. INLINE makes the append that triggers one wait for it. DEFERRED only plans.")
            .withDefault("ASYNC");
    public static final Setting<String> MINION_TAG = RoleProperties.identifier(
                    "minionInstanceTag", "Only minions with this tag run the subtasks.")
            .withDefault(HelixNames.MINION_TAG);
    public static final Setting<Long> PRIORITY = Setting.number(
                    "taskPriority",
                    0,
                    1_000,
                    "A free slot goes to the highest priority. Running subtasks are not pushed out.")
            .withDefault("25");
    public static final Setting<Long> TABLE_SLOTS = Setting.number(
            "maxTaskSlots", 1, Integer.MAX_VALUE, "The most subtasks of this type that the table runs at once.");
    public static final Setting<Long> TIMEOUT_MS = Setting.number(
                    "timeoutMs", 1, MAX_SECONDS * 1_000, "How long one attempt may run.")
            .withDefault("3600000");
    public static final Setting<Long> MAX_ATTEMPTS = Setting.number(
                    "maxAttemptsPerTask", 1, 1_000, "Attempts at each subtask.")
            .withDefault("3");
    public static final Setting<Long> RETRYABLE_QUARANTINE = Setting.number(
                    "retryableQuarantineInSeconds",
                    0,
                    MAX_SECONDS,
                    "How long inputs are held back after a timeout or the loss of a minion or server.")
            .withDefault("30");
    public static final Setting<Long> NON_RETRYABLE_QUARANTINE = Setting.number(
                    "nonRetryableQuarantineInSeconds",
                    0,
                    MAX_SECONDS,
                    "How long inputs are held back after damage or an error in the executor.")
            .withDefault("300");
    public static final Setting<Long> DEAD_LETTER_AFTER = Setting.number(
                    "maxFailuresBeforeDeadLetter",
                    1,
                    Integer.MAX_VALUE,
                    "The failed subtasks after which a segment waits to be replayed.")
            .withDefault("3");
    public static final Setting<Pattern> EXCLUDE_SEGMENTS =
            pattern("excludeSegments", "Segments whose whole name matches are left alone.");
    public static final Setting<CalendarPeriod> SKIP_OFFSET = Setting.of(
            "skipOffsetFromLatest",
            "ISO period",
            "Segments that end within this period of the newest segment's end are left alone.",
            CalendarPeriod::parse);
    public static final Setting<PartitionList> PARTITIONS = Setting.of(
            "partitions",
            "list",
            "Only segments of these partition ids (0,3), and of these time buckets (2026-01-31), are worked on.",
            PartitionList::parse);
    public static final Setting<String> WHERE = Setting.of(
            "where",
            "SQL condition",
            "Only segments that may hold a matching row, by their statistics, are worked on. They are worked on whole.",
            text -> text);
    public static final Setting<CalendarPeriod> IDLE_TIME = Setting.of(
            "partition_idle_time",
            "ISO period",
            "Only time buckets that have had no write for this long are worked on.",
            CalendarPeriod::parse);
    public static final Setting<Granularity> BUCKETS = Setting.of(
                    "partition_granularity",
                    "granularity",
                    "The time buckets of partition_idle_time.",
                    Granularity::parse)
            .withDefault("DAY");
    public static final Setting<Long> BATCH_SIZE = Setting.number(
                    "numSegmentsBatchPerServerRequest",
                    1,
                    50_000,
                    "Segments per request for valid counts to one server.")
            .withDefault(Integer.toString(ValidCounts.DEFAULT_BATCH_SIZE));
    public static final List<Setting<?>> DECLARED = List.of(
            SCHEDULE,
            TRIGGER_COMMITS,
            TRIGGER_PERIOD,
            TRIGGER_STRATEGY,
            CONTINUOUS,
            EXECUTION_MODE,
            MINION_TAG,
            PRIORITY,
            TABLE_SLOTS,
            TIMEOUT_MS,
            MAX_ATTEMPTS,
            Verification.SETTING,
            RETRYABLE_QUARANTINE,
            NON_RETRYABLE_QUARANTINE,
            DEAD_LETTER_AFTER,
            EXCLUDE_SEGMENTS,
            SKIP_OFFSET,
            PARTITIONS,
            WHERE,
            IDLE_TIME,
            BUCKETS,
            BATCH_SIZE);

    private CommonSettings() {}

    public static TaskSettings parse(Map<String, String> given) {
        return TaskSettings.parse(DECLARED, given);
    }

    /** For a type that takes a table whole, and uses no minion. */
    public static void requireOnlyTriggersAndAttempts(Map<String, String> given) {
        Set<Setting<?>> honoured = Set.of(
                SCHEDULE,
                TRIGGER_COMMITS,
                TRIGGER_PERIOD,
                TRIGGER_STRATEGY,
                CONTINUOUS,
                EXECUTION_MODE,
                TIMEOUT_MS,
                MAX_ATTEMPTS);
        for (Setting<?> setting : DECLARED) {
            if (given.containsKey(setting.key()) && !honoured.contains(setting)) {
                throw new InvalidSettingException(
                        "it takes the whole table and runs on the controller, so leave out " + setting.key());
            }
        }
    }

    static Setting<Pattern> pattern(String key, String description) {
        return Setting.of(key, "regular expression", description, text -> {
            try {
                return Pattern.compile(text);
            } catch (PatternSyntaxException e) {
                throw new IllegalArgumentException(
                        "expected a regular expression such as orders.*|tmp_.* (" + e.getDescription() + ")", e);
            }
        });
    }
}
