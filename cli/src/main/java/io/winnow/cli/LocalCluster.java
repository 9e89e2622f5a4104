package io.winnow.cli;

import io.winnow.cluster.ClusterAddress;
import io.winnow.cluster.OwnedFolder;
import io.winnow.cluster.Parts;
import io.winnow.cluster.Patience;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.RoleProperties;
import io.winnow.cluster.access.Login;
import io.winnow.cluster.access.ZooKeeperLogin;
import io.winnow.cluster.http.Calls;
import io.winnow.cluster.http.HttpTransport;
import io.winnow.cluster.zk.ZooKeeperNode;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.controller.Controller;
import io.winnow.controller.ControllerSettings;
import io.winnow.minion.Minion;
import io.winnow.minion.MinionSettings;
import io.winnow.server.Server;
import io.winnow.server.ServerSettings;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.settings.Setting;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Every role and a ZooKeeper in this process, on loopback. The roles are the ones that run apart, and talk as those do. */
public final class LocalCluster implements AutoCloseable {
    /** Addresses, names and folders follow from the data folder; the rest is the user's to set. */
    static final List<Setting<?>> HONOURED = Stream.concat(
                    ControllerSettings.DECLARED.stream(),
                    Stream.of(
                            PluginSetup.FOLDER,
                            ServerSettings.INDEX_MEMORY,
                            MinionSettings.SLOTS,
                            MinionSettings.READ_RATE,
                            MinionSettings.QUERY_MEMORY))
            .filter(setting -> !Set.of(
                            ControllerSettings.ZOOKEEPER,
                            ControllerSettings.CLUSTER,
                            ControllerSettings.HOST,
                            ControllerSettings.BIND_ADDRESS,
                            ControllerSettings.TEMP_DIR)
                    .contains(setting))
            .toList();

    private static final Patience FOR_LEADER = new Patience(Duration.ofMinutes(2));

    private final URI url;
    private final Login login;
    private final String zooKeeper;
    private final Parts parts;

    private LocalCluster(URI url, Login login, String zooKeeper, Parts parts) {
        this.login = login;
        this.url = url;
        this.zooKeeper = zooKeeper;
        this.parts = parts;
    }

    /** Returns once tables can be created. */
    public static LocalCluster start(Path dataDir, Map<String, String> given, int servers, int minions)
            throws IOException {
        return start(dataDir, given, servers, minions, List.of());
    }

    /** @param added task types beside the built-in ones and those in the plugins folder */
    public static LocalCluster start(
            Path dataDir, Map<String, String> given, int servers, int minions, List<TaskPlugin> added)
            throws IOException {
        Map<String, String> properties = properties(dataDir, given);
        // A bad value is refused before anything is created.
        ControllerSettings.parse(properties);
        ServerSettings.parse(properties);
        MinionSettings.parse(properties);
        PropertiesFile.logEffective(HONOURED, properties);
        Plugins plugins = PluginSetup.load(properties, added);
        Clock clock = Clock.systemDefaultZone();

        return Parts.start(parts -> {
            ZooKeeperNode zooKeeper = startZooKeeper(parts, dataDir, properties);
            properties.put(ControllerSettings.ZOOKEEPER.key(), zooKeeper.connectString());
            properties.put(ClusterAddress.ZOOKEEPER.key(), zooKeeper.connectString());
            ControllerSettings settings = ControllerSettings.parse(properties);
            Controller controller = parts.add(Controller.start(settings, plugins, clock));
            // Ports change with every start, so Helix gets names that do not hold them.
            for (int index = 0; index < servers; index++) {
                properties.put(ServerSettings.PORT.key(), "0");
                properties.put(ServerSettings.INSTANCE_ID.key(), "Server_local_" + index);
                properties.put(
                        ServerSettings.DATA_DIR.key(),
                        dataDir.resolve("server-" + index).toString());
                parts.add(Server.start(ServerSettings.parse(properties, servers)));
            }
            for (int index = 0; index < minions; index++) {
                properties.put(MinionSettings.PORT.key(), "0");
                properties.put(MinionSettings.INSTANCE_ID.key(), "Minion_local_" + index);
                properties.put(
                        MinionSettings.DATA_DIR.key(),
                        dataDir.resolve("minion-" + index).toString());
                parts.add(Minion.start(MinionSettings.parse(properties), plugins, clock));
            }
            Login login = settings.access().login();
            Calls calls = new Calls(HttpTransport.of(login), settings.serverTimeout());
            FOR_LEADER.run(() -> calls.read(Calls.uri(controller.url(), "/health")));
            return new LocalCluster(controller.url(), login, zooKeeper.connectString(), parts);
        });
    }

    static Map<String, String> properties(Path dataDir, Map<String, String> given) {
        Map<String, String> properties = new HashMap<>();
        properties.put(ControllerSettings.CRON_ENABLED.key(), "true");
        properties.put(
                ControllerSettings.DATA_DIR.key(), dataDir.resolve("store").toString());
        HONOURED.stream()
                .map(Setting::key)
                .filter(given::containsKey)
                .forEach(key -> properties.put(key, given.get(key)));
        properties.put(
                ControllerSettings.TEMP_DIR.key(), dataDir.resolve("controller").toString());
        return properties;
    }

    /** It takes the folder for this process. */
    static ZooKeeperNode startZooKeeper(Parts parts, Path dataDir, Map<String, String> properties) throws IOException {
        parts.add(OwnedFolder.claim(dataDir, "--data-dir"));
        ZooKeeperNode zooKeeper = parts.add(ZooKeeperNode.start(new ZooKeeperSettings(
                "127.0.0.1",
                0,
                dataDir.resolve("zookeeper"),
                ZooKeeperLogin.of(RoleProperties.parse(List.of(ZooKeeperLogin.SETTING), properties)))));
        zooKeeper.expireStoredSessions();
        return zooKeeper;
    }

    public URI url() {
        return url;
    }

    /** What its roles call each other with. */
    Login login() {
        return login;
    }

    /** The address at which roles in other processes can join. */
    public String zooKeeper() {
        return zooKeeper;
    }

    @Override
    public void close() {
        parts.close();
    }
}
