package io.winnow.minion;

import io.winnow.cluster.ClusterAddress;
import io.winnow.cluster.RoleProperties;
import io.winnow.cluster.access.AccessSettings;
import io.winnow.cluster.helix.Minions;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A minion's properties.
 *
 * @param instanceId null to derive it from the host and port
 */
public record MinionSettings(
        ClusterAddress cluster,
        String host,
        int port,
        AccessSettings access,
        @Nullable String instanceId,
        Path dataDir,
        int slots,
        long readBytesPerSecond,
        long queryMemoryBytes,
        Duration serverTimeout) {
    public static final Setting<String> HOST = RoleProperties.host("pinot.minion.host");
    public static final Setting<Long> PORT = RoleProperties.port("pinot.minion.port", 9514);
    public static final Setting<String> INSTANCE_ID = RoleProperties.identifier(
            "pinot.minion.instance.id", "The minion's name in Helix; Minion_<host>_<port> if not set.");
    public static final Setting<Path> DATA_DIR = RoleProperties.folder(
                    "dataDir", "Scratch space for inputs and outputs.")
            .withDefault("winnow-data/minion");
    public static final Setting<Long> SLOTS = Setting.number(
            "pinot.minion.max.concurrent.tasks.per.instance",
            -1,
            Minions.MAX_SLOTS,
            "Subtasks run at once, each on one thread; one per core if not set or not positive.");
    public static final Setting<Long> READ_RATE = Setting.size(
                    "minion.readRateLimit",
                    "Bytes per second that all its subtasks together may download, such as 50MB; 0 is no limit.")
            .withDefault("0");
    public static final Setting<Long> QUERY_MEMORY = Setting.size(
                    "minion.query.memoryLimit",
                    "Memory outside the heap for one subtask's sort or grouping. Beyond it, they spill to dataDir.")
            .withDefault("512MB");
    public static final Setting<Long> SERVER_TIMEOUT = RoleProperties.serverTimeout();
    public static final List<Setting<?>> DECLARED = AccessSettings.after(List.of(
            ClusterAddress.ZOOKEEPER,
            ClusterAddress.NAME,
            HOST,
            PORT,
            INSTANCE_ID,
            DATA_DIR,
            SLOTS,
            READ_RATE,
            QUERY_MEMORY,
            SERVER_TIMEOUT));

    public static MinionSettings parse(Map<String, String> properties) {
        TaskSettings values = RoleProperties.parse(DECLARED, properties);
        return new MinionSettings(
                new ClusterAddress(values.get(ClusterAddress.ZOOKEEPER), values.get(ClusterAddress.NAME)),
                values.get(HOST),
                values.get(PORT).intValue(),
                AccessSettings.parse(properties, values.get(HOST)),
                values.find(INSTANCE_ID).orElse(null),
                values.get(DATA_DIR),
                values.find(SLOTS)
                        .filter(slots -> slots > 0)
                        .map(Long::intValue)
                        .orElse(Math.min(Runtime.getRuntime().availableProcessors(), Minions.MAX_SLOTS)),
                values.get(READ_RATE),
                values.get(QUERY_MEMORY),
                Duration.ofSeconds(values.get(SERVER_TIMEOUT)));
    }
}
