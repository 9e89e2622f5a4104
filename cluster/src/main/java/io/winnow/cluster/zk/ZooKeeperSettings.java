package io.winnow.cluster.zk;

import io.winnow.cluster.RoleProperties;
import io.winnow.cluster.access.AccessSettings;
import io.winnow.cluster.access.ZooKeeperLogin;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The properties of {@code bin/winnow zookeeper}, under ZooKeeper's own names. */
public record ZooKeeperSettings(
        String host, int port, Path dataDir, @Nullable ZooKeeperLogin login) {
    public static final Setting<String> HOST = RoleProperties.host("clientPortAddress");
    public static final Setting<Long> PORT = RoleProperties.port("clientPort", 2181);
    public static final Setting<Path> DATA_DIR =
            RoleProperties.folder("dataDir", "Where ZooKeeper keeps its data.").withDefault("winnow-data/zookeeper");
    public static final List<Setting<?>> DECLARED =
            List.of(HOST, PORT, DATA_DIR, ZooKeeperLogin.SETTING, AccessSettings.ANONYMOUS);

    public ZooKeeperSettings(String host, int port, Path dataDir) {
        this(host, port, dataDir, null);
    }

    public static ZooKeeperSettings parse(Map<String, String> properties) {
        TaskSettings values = RoleProperties.parse(DECLARED, properties);
        ZooKeeperLogin login = ZooKeeperLogin.of(values);
        AccessSettings.requireGuarded(values.get(HOST), login != null, ZooKeeperLogin.SETTING, values);
        return new ZooKeeperSettings(values.get(HOST), values.get(PORT).intValue(), values.get(DATA_DIR), login);
    }
}
