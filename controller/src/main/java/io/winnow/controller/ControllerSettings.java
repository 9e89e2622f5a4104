package io.winnow.controller;

import io.winnow.cluster.ClusterAddress;
import io.winnow.cluster.RoleProperties;
import io.winnow.cluster.access.AccessSettings;
import io.winnow.controller.files.InputRoots;
import io.winnow.controller.sql.QuerySettings;
import io.winnow.s3.S3Settings;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.spi.settings.Units;
import io.winnow.table.sweep.SweepPlanner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A controller's properties.
 *
 * @param taskPeriod null if tasks are not generated periodically
 */
public record ControllerSettings(
        ClusterAddress cluster,
        String host,
        String bindAddress,
        int port,
        AccessSettings access,
        StoreLocation dataDir,
        S3Settings s3,
        Path tempDir,
        long maxBodyBytes,
        long requestMemoryBytes,
        List<String> inputRoots,
        boolean triggersEnabled,
        boolean cronEnabled,
        @Nullable Duration taskPeriod,
        Duration gracePeriod,
        Duration retentionPeriod,
        Duration sweepPeriod,
        Duration idempotencyPeriod,
        Duration serverTimeout,
        QuerySettings query,
        boolean replayDeadLetters) {
    public static final Setting<String> ZOOKEEPER = ClusterAddress.zooKeeperSetting("controller.zk.str");
    public static final Setting<String> CLUSTER = ClusterAddress.nameSetting("controller.helix.cluster.name");
    public static final Setting<String> HOST = RoleProperties.host("controller.host");
    public static final Setting<String> BIND_ADDRESS = Setting.text(
            "controller.bindAddress", "The address to listen on, such as 0.0.0.0, if not only controller.host.");
    public static final Setting<Long> PORT = RoleProperties.port("controller.port", 9000);
    public static final Setting<StoreLocation> DATA_DIR = Setting.of(
                    "controller.data.dir",
                    "folder or s3://BUCKET/PREFIX",
                    "The deep store. All controllers must see the same one. A folder needs hard links and atomic renames.",
                    StoreLocation::parse)
            .withDefault("winnow-data/store");
    public static final Setting<Path> TEMP_DIR = RoleProperties.folder(
                    "controller.local.temp.dir", "Scratch space for incoming rows.")
            .withDefault("winnow-data/controller");
    public static final Setting<Long> MAX_BODY_SIZE = Setting.size(
                    "controller.request.maxBodySize",
                    "The most that one request may send, or hold once its gzip is unpacked.")
            .withDefault("8GB");
    public static final Setting<Long> REQUEST_MEMORY = Setting.size(
            "controller.request.memoryLimit",
            "Heap for all requests under way; half of the heap if not set. One that finds no room gets 429.");
    public static final Setting<Boolean> TRIGGERS_ENABLED = Setting.flag(
                    "controller.task.triggers.enabled", "If false, no schedule, period or background trigger fires.")
            .withDefault("true");
    public static final Setting<Boolean> CRON_ENABLED = Setting.flag(
                    "controller.task.scheduler.enabled",
                    "Whether each table's schedule fires, in the JVM's time zone. bin/winnow start turns it on.")
            .withDefault("false");
    public static final Setting<Duration> TASK_PERIOD = Setting.of(
                    "controller.task.frequencyPeriod",
                    "period",
                    "How often every task type of every table is generated, with or without a schedule;"
                            + " off unless positive. The first run comes within 2 minutes.",
                    Units::parsePeriod)
            .withDefault("-1s");
    public static final Setting<Long> GRACE_DAYS = Setting.number(
                    "controller.deleted.segments.retentionInDays",
                    0,
                    36_500,
                    "How long the file of a dropped segment is kept.")
            .withDefault("7");
    public static final Setting<Duration> RETENTION_PERIOD = RoleProperties.positivePeriod(
                    "controller.retention.frequencyPeriod",
                    "How often segments past their table's retention are dropped.")
            .withDefault("6h");
    public static final Setting<Duration> SWEEP_PERIOD = RoleProperties.positivePeriod(
                    "controller.sweep.frequencyPeriod", "How often unused files are deleted from the deep store.")
            .withDefault("5m");
    public static final Setting<Duration> IDEMPOTENCY_PERIOD = RoleProperties.positivePeriod(
                    "controller.idempotency.retentionPeriod",
                    "For how long after its append an Idempotency-Key is remembered, at least.")
            .withDefault(SweepPlanner.DEFAULT_RECEIPT_LIFE.toHours() + "h");
    public static final Setting<Long> SERVER_TIMEOUT = RoleProperties.serverTimeout();
    public static final Setting<Boolean> REPLAY_DEAD_LETTERS = Setting.flag(
                    "controller.task.replayDeadLettersOnStart",
                    "Whether a new leader gives dead letters another chance.")
            .withDefault("true");
    private static final List<Setting<?>> OWN = List.of(
            ZOOKEEPER,
            CLUSTER,
            HOST,
            BIND_ADDRESS,
            PORT,
            DATA_DIR,
            TEMP_DIR,
            MAX_BODY_SIZE,
            REQUEST_MEMORY,
            InputRoots.SETTING,
            TRIGGERS_ENABLED,
            CRON_ENABLED,
            TASK_PERIOD,
            GRACE_DAYS,
            RETENTION_PERIOD,
            SWEEP_PERIOD,
            IDEMPOTENCY_PERIOD,
            SERVER_TIMEOUT,
            REPLAY_DEAD_LETTERS);
    public static final List<Setting<?>> DECLARED = Stream.of(
                    AccessSettings.after(OWN),
                    QuerySettings.DECLARED,
                    S3Settings.declared(S3Settings.CONTROLLER_PREFIX))
            .<Setting<?>>flatMap(List::stream)
            .toList();

    public static ControllerSettings parse(Map<String, String> properties) {
        TaskSettings values = RoleProperties.parse(OWN, properties);
        String bindAddress = values.find(BIND_ADDRESS).orElse(values.get(HOST));
        return new ControllerSettings(
                new ClusterAddress(values.get(ZOOKEEPER), values.get(CLUSTER)),
                values.get(HOST),
                bindAddress,
                values.get(PORT).intValue(),
                AccessSettings.parse(properties, bindAddress),
                values.get(DATA_DIR),
                S3Settings.parse(S3Settings.CONTROLLER_PREFIX, properties),
                values.get(TEMP_DIR),
                values.get(MAX_BODY_SIZE),
                values.find(REQUEST_MEMORY).orElse(Runtime.getRuntime().maxMemory() / 2),
                values.find(InputRoots.SETTING).orElse(List.of()),
                values.get(TRIGGERS_ENABLED),
                values.get(CRON_ENABLED),
                values.find(TASK_PERIOD)
                        .filter(period -> period.getSeconds() > 0)
                        .orElse(null),
                Duration.ofDays(values.get(GRACE_DAYS)),
                values.get(RETENTION_PERIOD),
                values.get(SWEEP_PERIOD),
                values.get(IDEMPOTENCY_PERIOD),
                Duration.ofSeconds(values.get(SERVER_TIMEOUT)),
                QuerySettings.parse(properties),
                values.get(REPLAY_DEAD_LETTERS));
    }
}
