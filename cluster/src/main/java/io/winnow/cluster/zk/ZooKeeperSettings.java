package io.winnow.cluster.zk;

import io.winnow.cluster.RoleProperties;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The properties of {@code bin/winnow zookeeper}, under ZooKeeper's own names. */
public record ZooKeeperSettings(String host, int port, Path dataDir) {
    public static final Setting<String> HOST = RoleProperties.host("clientPortAddress");
    public static final Setting<Long> PORT = RoleProperties.port("clientPort", 2181);
    public static final Setting<Path> DATA_DIR =
            RoleProperties.folder("dataDir", "Where ZooKeeper keeps its data.").withDefault("winnow-data/zookeeper");
    public static final List<Setting<?>> DECLARED = List.of(HOST, PORT, DATA_DIR);

    public static ZooKeeperSettings parse(Map<String, String> properties) {
        TaskSettings values = RoleProperties.parse(DECLARED, properties);
        return new ZooKeeperSettings(values.get(HOST), values.get(PORT).intValue(), values.get(DATA_DIR));
    }
}
