package io.winnow.system.support;

import io.winnow.cluster.ClusterAddress;
import io.winnow.cluster.Parts;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.Scratch;
import io.winnow.cluster.zk.ZooKeeperNode;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.controller.ControllerSettings;
import io.winnow.controller.files.InputRoots;
import io.winnow.minion.Minion;
import io.winnow.minion.MinionSettings;
import io.winnow.server.ServerSettings;
import io.winnow.spi.TaskPlugin;
import io.winnow.table.store.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.apache.helix.HelixAdmin;
import org.apache.helix.manager.zk.ZKHelixAdmin;

/** A ZooKeeper, a controller, two servers and a minion in this process, on loopback, with real Helix between them. */
public final class TestCluster implements AutoCloseable {
    static final String LOOPBACK = "127.0.0.1";

    public static final String MINION = "Minion_0";

    private static final int SERVERS = 2;

    private final Parts parts;
    private final ShiftedClock clock = new ShiftedClock();
    private final ScriptedTask scripted = new ScriptedTask();
    private final List<TestServer> servers = new ArrayList<>();
    private final Path folder;
    private final Logs logs;
    private final Plugins plugins;
    private final Map<String, Minion> minions = new TreeMap<>();
    private final HookedStore store;
    private final ZooKeeperNode zooKeeper;
    private final TestController controller;

    private final List<TestController> extraControllers = new ArrayList<>();
    private boolean minionsChanged;

    private TestCluster(Parts parts) throws IOException {
        this.parts = parts;
        folder = Files.createTempDirectory("winnow-cluster-");
        parts.onClose(() -> Scratch.delete(folder));
        Files.createDirectory(incoming());
        logs = parts.add(new Logs());
        store = new HookedStore(new LocalStore(folder.resolve("store")));
        zooKeeper = parts.add(ZooKeeperNode.start(new ZooKeeperSettings(LOOPBACK, 0, folder.resolve("zookeeper"))));

        List<TaskPlugin> all = new ArrayList<>(List.of(scripted));
        ServiceLoader.load(TaskPlugin.class).forEach(all::add);
        plugins = new Plugins(all);
        controller = parts.add(new TestController(controllerProperties("controller"), plugins, store, clock));
        parts.onClose(() -> extraControllers.forEach(TestController::close));
        controller.restore();

        HelixAdmin helix = new ZKHelixAdmin.Builder()
                .setZkAddress(zooKeeper.connectString())
                .build();
        parts.onClose(helix::close);
        for (int index = 0; index < SERVERS; index++) {
            TestServer server = parts.add(new TestServer(serverSettings("Server_" + index), helix));
            server.start();
            servers.add(server);
        }
        parts.onClose(() -> List.copyOf(minions.keySet()).forEach(this::stopMinion));
        startMinion(MINION, Map.of());
    }

    public static TestCluster start() throws IOException {
        return Parts.start(TestCluster::new);
    }

    public Api api() {
        return controller.api();
    }

    public String zooKeeperAddress() {
        return zooKeeper.connectString();
    }

    public TestController controller() {
        return controller;
    }

    /** One more controller, which is a standby while another leads. It lasts until the test ends. */
    public TestController startController() throws IOException {
        TestController extra =
                new TestController(controllerProperties("controller" + extraControllers.size()), plugins, store, clock);
        extraControllers.add(extra);
        extra.restore();
        return extra;
    }

    public ClusterAddress address() {
        return new ClusterAddress(zooKeeper.connectString(), ClusterAddress.DEFAULT_NAME);
    }

    public List<TestServer> servers() {
        return List.copyOf(servers);
    }

    public HookedStore store() {
        return store;
    }

    /** The one folder below which tables may load files. */
    public Path incoming() {
        return folder.resolve("incoming");
    }

    public ShiftedClock clock() {
        return clock;
    }

    public Logs logs() {
        return logs;
    }

    ScriptedTask scripted() {
        return scripted;
    }

    /** Restarts it if it runs. It has four slots unless the properties say otherwise, and lasts until the test ends. */
    public Api startMinion(String id, Map<String, String> properties) throws IOException {
        stopMinion(id);
        minions.put(id, Minion.start(minionSettings(id, properties), plugins, clock));
        minionsChanged = !id.equals(MINION) || !properties.isEmpty() || minionsChanged;
        return minion(id);
    }

    public Api minion(String id) {
        return new Api(minions.get(id).url());
    }

    public void stopMinion(String id) {
        Optional.ofNullable(minions.remove(id)).ifPresent(minion -> {
            minion.close();
            minionsChanged = true;
        });
    }

    public void setClusterConfig(String key, Object value) {
        api().post("/cluster/configs", "{\"%s\": \"%s\"}".formatted(key, value)).ok();
    }

    public void stopServers() {
        servers.forEach(TestServer::stop);
    }

    /** All stop before any starts, so no answer can come from a server that saw the table before. */
    public void rebuildServers() throws IOException {
        stopServers();
        for (TestServer server : servers) {
            server.rebuild();
        }
    }

    /** Undoes whatever a test did to the cluster, and deletes its tables and schemas. Skipped time stays skipped. */
    void reset() throws IOException {
        store.removeHooks();
        extraControllers.forEach(TestController::close);
        extraControllers.clear();
        controller.restore();
        api().awaitHealthy();
        for (String table : Api.texts(api().get("/tables").ok().json().get("tables"))) {
            api().delete("/tables/" + table + "?ignoreActiveTasks=true").ok();
        }
        for (String schema : Api.texts(api().get("/schemas").ok().json())) {
            api().delete("/schemas/" + schema).ok();
        }
        for (TestServer server : servers) {
            server.removeProxy();
            server.start();
        }
        api().get("/cluster/configs")
                .ok()
                .json()
                .fieldNames()
                .forEachRemaining(key -> api().delete("/cluster/configs/" + key).ok());
        if (minionsChanged) {
            List.copyOf(minions.keySet()).forEach(this::stopMinion);
            startMinion(MINION, Map.of());
            minionsChanged = false;
        }
        logs.clear();
    }

    private Map<String, String> controllerProperties(String name) {
        return Map.of(
                ControllerSettings.ZOOKEEPER.key(),
                zooKeeper.connectString(),
                ControllerSettings.HOST.key(),
                LOOPBACK,
                ControllerSettings.PORT.key(),
                "0",
                ControllerSettings.TEMP_DIR.key(),
                folder.resolve(name).toString(),
                InputRoots.SETTING.key(),
                incoming().toString(),
                ControllerSettings.CRON_ENABLED.key(),
                "true",
                ControllerSettings.SWEEP_PERIOD.key(),
                "1s",
                ControllerSettings.RETENTION_PERIOD.key(),
                "1s");
    }

    private ServerSettings serverSettings(String id) {
        return ServerSettings.parse(Map.of(
                ClusterAddress.ZOOKEEPER.key(),
                zooKeeper.connectString(),
                ServerSettings.HOST.key(),
                LOOPBACK,
                ServerSettings.PORT.key(),
                "0",
                ServerSettings.INSTANCE_ID.key(),
                id,
                ServerSettings.DATA_DIR.key(),
                folder.resolve(id).toString()));
    }

    private MinionSettings minionSettings(String id, Map<String, String> changed) {
        Map<String, String> properties = new HashMap<>(changed);
        properties.put(ClusterAddress.ZOOKEEPER.key(), zooKeeper.connectString());
        properties.put(MinionSettings.HOST.key(), LOOPBACK);
        properties.put(MinionSettings.PORT.key(), "0");
        properties.put(MinionSettings.INSTANCE_ID.key(), id);
        properties.put(MinionSettings.DATA_DIR.key(), folder.resolve(id).toString());
        properties.putIfAbsent(MinionSettings.SLOTS.key(), "4");
        return MinionSettings.parse(properties);
    }

    @Override
    public void close() {
        parts.close();
    }
}
