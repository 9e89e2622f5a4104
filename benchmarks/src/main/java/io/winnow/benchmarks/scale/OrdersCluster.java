package io.winnow.benchmarks.scale;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.cli.client.Answers;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cluster.ClusterAddress;
import io.winnow.cluster.Parts;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.http.Calls;
import io.winnow.cluster.zk.Coordination;
import io.winnow.cluster.zk.ZooKeeperNode;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.controller.Controller;
import io.winnow.controller.ControllerSettings;
import io.winnow.minion.Minion;
import io.winnow.minion.MinionSettings;
import io.winnow.server.Server;
import io.winnow.server.ServerSettings;
import io.winnow.table.log.Pointer;
import io.winnow.table.log.Pointers;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.store.LocalStore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.helix.HelixAdmin;
import org.apache.helix.manager.zk.ZKHelixAdmin;
import org.apache.helix.zookeeper.impl.client.ZkClient;

/** A ZooKeeper, a controller and a server in this process, on loopback and with default settings, that hold {@link Orders}. */
final class OrdersCluster implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    /** Longer than a server waits between two snapshots. */
    static final Duration QUIET = Duration.ofSeconds(3);

    private static final long POLL_MILLIS = 100;

    private final Parts parts;
    private final Orders orders;
    private final Path folder;
    private final Plugins plugins = new Plugins(Plugins.builtIn());
    private final Map<String, String> properties = new HashMap<>();
    private final ClusterAddress address;

    /** Fenced off once the controller leads, and only read from then on. */
    private final Pointers pointers;

    private Controller controller;
    private Server server;
    private WinnowClient client;

    private OrdersCluster(Parts parts, Bench bench, Orders orders, StoredOrders stored) throws IOException {
        this.parts = parts;
        this.orders = orders;
        folder = parts.add(bench.scratch()).path();
        ZooKeeperNode zooKeeper =
                parts.add(ZooKeeperNode.start(new ZooKeeperSettings(LOOPBACK, 0, folder.resolve("zookeeper"))));
        address = new ClusterAddress(zooKeeper.connectString(), ClusterAddress.DEFAULT_NAME);
        configure();
        stored.linkInto(store(), folder.resolve("server"));
        HelixAdmin helix =
                new ZKHelixAdmin.Builder().setZkAddress(address.zooKeeper()).build();
        helix.addCluster(address.name());
        helix.close();
        pointers = parts.add(Coordination.connect(address, null)).beginTerm(URI.create("http://" + LOOPBACK));
        pointers.compareAndSet(Orders.NAME, null, stored.read(Orders.NAME).orElseThrow());
        controller = Controller.start(ControllerSettings.parse(properties), plugins, Clock.systemUTC());
        parts.onClose(() -> controller.close());
        client = new WinnowClient(controller.url(), PATIENCE);
        server = Server.start(ServerSettings.parse(properties));
        parts.onClose(() -> server.close());
    }

    /** The server has yet to load the table. */
    static OrdersCluster start(Bench bench, Orders orders) throws Exception {
        StoredOrders stored = StoredOrders.cached(bench, orders);
        return Parts.start(parts -> new OrdersCluster(parts, bench, orders, stored));
    }

    private void configure() {
        properties.put(ControllerSettings.ZOOKEEPER.key(), address.zooKeeper());
        properties.put(ClusterAddress.ZOOKEEPER.key(), address.zooKeeper());
        List.of(ControllerSettings.HOST, ServerSettings.HOST, MinionSettings.HOST)
                .forEach(host -> properties.put(host.key(), LOOPBACK));
        List.of(ControllerSettings.PORT, ServerSettings.PORT, MinionSettings.PORT)
                .forEach(port -> properties.put(port.key(), "0"));
        properties.put(ServerSettings.INSTANCE_ID.key(), "Server_0");
        Map.of(
                        ControllerSettings.DATA_DIR, "store",
                        ControllerSettings.TEMP_DIR, "controller",
                        ServerSettings.DATA_DIR, "server",
                        MinionSettings.DATA_DIR, "minion")
                .forEach((setting, name) ->
                        properties.put(setting.key(), folder.resolve(name).toString()));
    }

    Orders orders() {
        return orders;
    }

    WinnowClient client() {
        return client;
    }

    Path store() {
        return folder.resolve("store");
    }

    void startMinion(int slots) throws IOException {
        properties.put(MinionSettings.SLOTS.key(), Integer.toString(slots));
        parts.add(Minion.start(MinionSettings.parse(properties), plugins, Clock.systemUTC()));
    }

    void setClusterConfig(String key, Object value) {
        new Calls(PATIENCE).post(Calls.uri(controller.url(), "/cluster/configs"), Map.of(key, value.toString()));
    }

    /** So that a controller's restart loads a manifest, as it would after as many commits as there are segments. */
    void writeManifest() {
        new Calls(PATIENCE).post(Calls.uri(controller.url(), "/tables/" + Orders.NAME + "/compactManifest"), Map.of());
    }

    /** A read that needs every partition's bitmaps and no segment's file. */
    List<Answers.ListedFile> read() {
        List<Answers.ListedFile> files = client.files(Orders.NAME);
        Disagreement.requireEqual(
                "valid rows",
                orders.validRows(),
                files.stream().mapToLong(Answers.ListedFile::validRows).sum());
        return files;
    }

    /** The seconds from its start until a read is answered. */
    double restartController() throws Exception {
        controller.close();
        return Contestant.time(() -> {
            controller = Controller.start(ControllerSettings.parse(properties), plugins, Clock.systemUTC());
            client = new WinnowClient(controller.url(), PATIENCE);
            read();
        });
    }

    /** The same. It keeps its disk. */
    double restartServer() throws Exception {
        server.close();
        return Contestant.time(() -> {
            server = Server.start(ServerSettings.parse(properties));
            read();
        });
    }

    /** Returns once the tables are loaded and their logs have stood still for so long. */
    static void settle(Duration quiet, OrdersCluster... clusters) throws IOException, InterruptedException {
        Arrays.stream(clusters).forEach(OrdersCluster::read);
        List<Pointer> seen = pointers(clusters);
        for (long stillMillis = 0; stillMillis < quiet.toMillis(); ) {
            Thread.sleep(POLL_MILLIS);
            List<Pointer> latest = pointers(clusters);
            stillMillis = latest.equals(seen) ? stillMillis + POLL_MILLIS : 0;
            seen = latest;
        }
    }

    /** For a pause that only keeps left-over snapshots out of the next timing, which a smoke run can do without. */
    static Duration quiet(Bench bench) {
        return bench.scale() < 0.01 ? Duration.ZERO : QUIET;
    }

    private static List<Pointer> pointers(OrdersCluster... clusters) throws IOException {
        List<Pointer> heads = new ArrayList<>();
        for (OrdersCluster cluster : clusters) {
            heads.add(cluster.pointers.read(Orders.NAME).orElseThrow());
        }
        return heads;
    }

    Path segmentFolder() throws IOException {
        return store().resolve(pointers.read(Orders.NAME).orElseThrow().logId()).resolve("segments");
    }

    /** The log as a new leader would load it. The cluster must be settled. */
    LogState load() throws IOException {
        return new TableLog(Orders.NAME, new LocalStore(store()), pointers, Clock.systemUTC()).state();
    }

    /** The names and data of all znodes. */
    long zooKeeperBytes() {
        ZkClient zooKeeper = new ZkClient(address.zooKeeper());
        try {
            return bytesBelow(zooKeeper, "/" + address.name());
        } finally {
            zooKeeper.close();
        }
    }

    private static long bytesBelow(ZkClient zooKeeper, String path) {
        return zooKeeper.getStat(path).getDataLength()
                + zooKeeper.getChildren(path).stream()
                        .mapToLong(child -> child.length() + bytesBelow(zooKeeper, path + "/" + child))
                        .sum();
    }

    @Override
    public void close() {
        parts.close();
    }
}
