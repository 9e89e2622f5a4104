package io.winnow.controller.task;

import io.winnow.controller.cron.Schedule;
import io.winnow.controller.rows.ValidCounts;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.List;
import java.util.Map;

/** The settings that the framework reads for every task type. */
public final class CommonSettings {
    public static final Setting<Schedule> SCHEDULE =
            Setting.of("schedule", "cron", "When the generator runs: Quartz or five-field Unix cron.", Schedule::parse);
    public static final Setting<Long> BATCH_SIZE = Setting.number(
                    "numSegmentsBatchPerServerRequest",
                    1,
                    1_000_000,
                    "Segments per request for valid counts to one server.")
            .withDefault(Integer.toString(ValidCounts.DEFAULT_BATCH_SIZE));
    public static final List<Setting<?>> DECLARED = List.of(SCHEDULE, BATCH_SIZE);

    private CommonSettings() {}

    public static TaskSettings parse(Map<String, String> given) {
        return TaskSettings.parse(DECLARED, given);
    }
}
