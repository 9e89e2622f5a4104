package io.winnow.iceberg;

import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;

public record PublishSettings(int formatVersion, Duration retention, int maxSnapshots) {
    private static final Setting<Long> FORMAT_VERSION = Setting.number(
                    "formatVersion",
                    2,
                    3,
                    "Iceberg's format: 3 has deletion vectors, and 2 position deletes. A change discards the earlier snapshots.")
            .withDefault("3");
    private static final Setting<Duration> RETENTION = Setting.period(
                    "snapshotRetentionPeriod", "How long a snapshot stays readable once the next one is published.")
            .withDefault("1d");
    private static final Setting<Long> MAX_SNAPSHOTS = Setting.number(
                    "maxSnapshots", 1, 10_000, "With more snapshots than this, the oldest expire early.")
            .withDefault("500");

    static final List<Setting<?>> DECLARED = List.of(FORMAT_VERSION, RETENTION, MAX_SNAPSHOTS);

    public static PublishSettings parse(Map<String, String> given) {
        TaskSettings values = TaskSettings.parse(DECLARED, given);
        return new PublishSettings(
                values.get(FORMAT_VERSION).intValue(),
                values.get(RETENTION),
                values.get(MAX_SNAPSHOTS).intValue());
    }
}
