package io.winnow.tasks.layout.purge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.spi.data.RowPredicate;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The task's settings for one table. */
record PurgeSettings(RowPredicate rule, Duration recheckAfter) {
    static final Setting<RowPredicate> PREDICATE =
            Setting.predicate("predicate", "Rows for which it is true are removed. Set this or purger.");
    static final Setting<RowPredicate> PURGER = Setting.of(
            "purger", "name", "The installed RowPurger that picks the rows to remove.", RowPredicate.Purger::new);
    static final Setting<Duration> RECHECK_AFTER = Setting.period(
                    "lastPurgeTimeThresholdPeriod",
                    "How long until a segment is checked again under the same predicate or purger.")
            .withDefault("14d");
    static final List<Setting<?>> DECLARED =
            List.of(PREDICATE, PURGER, RECHECK_AFTER, Choosing.MAX_SUBTASKS, Choosing.SEARCH_ORDER);

    static PurgeSettings from(TaskSettings settings) {
        List<RowPredicate> rules = Stream.of(PREDICATE, PURGER)
                .flatMap(setting -> settings.find(setting).stream())
                .toList();
        if (rules.size() != 1) {
            throw new InvalidSettingException(
                    rules.isEmpty()
                            ? "say which rows to remove: set predicate to a SQL condition, such as user_id = 42, or purger to a plugin's RowPurger"
                            : "set predicate or purger, not both");
        }
        return new PurgeSettings(rules.get(0), settings.get(RECHECK_AFTER));
    }

    /** Tells rules apart, without copying onto every segment the very values that are to be forgotten. */
    String fingerprint() {
        String text = rule instanceof RowPredicate.Sql sql
                ? "sql " + sql.expression()
                : "purger " + ((RowPredicate.Purger) rule).name();
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }
}
