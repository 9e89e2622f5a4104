package io.winnow.server;

import io.winnow.cluster.ClusterAddress;
import io.winnow.cluster.RoleProperties;
import io.winnow.cluster.access.AccessSettings;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A server's properties.
 *
 * @param instanceId null to derive it from the host and port
 */
public record ServerSettings(
        ClusterAddress cluster,
        String host,
        int port,
        AccessSettings access,
        @Nullable String instanceId,
        Path dataDir,
        long indexMemoryBytes) {
    public static final Setting<String> HOST = RoleProperties.host("pinot.server.netty.host");
    public static final Setting<Long> PORT = RoleProperties.port("pinot.server.adminapi.port", 8097);
    public static final Setting<String> INSTANCE_ID = RoleProperties.identifier(
            "pinot.server.instance.id", "The server's name in Helix; Server_<host>_<port> if not set.");
    public static final Setting<Path> DATA_DIR = RoleProperties.folder(
                    "pinot.server.instance.dataDir",
                    "Where the server keeps copies of its segments. It can be rebuilt.")
            .withDefault("winnow-data/server");
    public static final Setting<Long> INDEX_MEMORY = Setting.size(
            "server.keyIndex.memoryLimit",
            "Heap for the key indexes of all partitions; three quarters of the heap if not set."
                    + " A partition that needs more goes unserved.");
    public static final List<Setting<?>> DECLARED = AccessSettings.after(
            List.of(ClusterAddress.ZOOKEEPER, ClusterAddress.NAME, HOST, PORT, INSTANCE_ID, DATA_DIR, INDEX_MEMORY));

    public static ServerSettings parse(Map<String, String> properties) {
        return parse(properties, 1);
    }

    /** @param servers how many share this process's heap */
    public static ServerSettings parse(Map<String, String> properties, int servers) {
        TaskSettings values = RoleProperties.parse(DECLARED, properties);
        return new ServerSettings(
                new ClusterAddress(values.get(ClusterAddress.ZOOKEEPER), values.get(ClusterAddress.NAME)),
                values.get(HOST),
                values.get(PORT).intValue(),
                AccessSettings.parse(properties, values.get(HOST)),
                values.find(INSTANCE_ID).orElse(null),
                values.get(DATA_DIR),
                values.find(INDEX_MEMORY).orElse(Runtime.getRuntime().maxMemory() / 4 * 3 / servers));
    }
}
