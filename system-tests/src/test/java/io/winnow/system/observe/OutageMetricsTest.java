package io.winnow.system.observe;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.ClusterAddress;
import io.winnow.cluster.Parts;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.zk.ZooKeeperNode;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.controller.Controller;
import io.winnow.controller.ControllerSettings;
import io.winnow.minion.Minion;
import io.winnow.minion.MinionSettings;
import io.winnow.server.Server;
import io.winnow.server.ServerSettings;
import io.winnow.system.support.Api;
import io.winnow.table.store.LocalStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A cluster of its own, because it takes ZooKeeper away. */
@Timeout(90)
class OutageMetricsTest {
    private static final String LOOPBACK = "127.0.0.1";

    @TempDir
    Path folder;

    @Test
    void onlyTheLeaderReportsTablesAndEveryRoleAnswersWithoutZooKeeper() throws IOException {
        try (Parts parts = new Parts()) {
            AtomicReference<ZooKeeperNode> zooKeeper = new AtomicReference<>(startZooKeeper(0));
            parts.onClose(() -> zooKeeper.get().close());
            String address = zooKeeper.get().connectString();
            Api leader = startController(parts, address, "leader");
            leader.awaitHealthy();
            Api standby = startController(parts, address, "standby");
            Api server = new Api(parts.add(Server.start(ServerSettings.parse(Map.of(
                            ClusterAddress.ZOOKEEPER.key(),
                            address,
                            ServerSettings.HOST.key(),
                            LOOPBACK,
                            ServerSettings.PORT.key(),
                            "0",
                            ServerSettings.DATA_DIR.key(),
                            folder.resolve("server").toString()))))
                    .url());
            Api minion = new Api(parts.add(Minion.start(
                            MinionSettings.parse(Map.of(
                                    ClusterAddress.ZOOKEEPER.key(),
                                    address,
                                    MinionSettings.HOST.key(),
                                    LOOPBACK,
                                    MinionSettings.PORT.key(),
                                    "0",
                                    MinionSettings.DATA_DIR.key(),
                                    folder.resolve("minion").toString())),
                            new Plugins(List.of()),
                            Clock.systemUTC()))
                    .url());
            leader.createSchema(
                    "{\"schemaName\": \"t\", \"dimensionFieldSpecs\": [{\"name\": \"a\", \"dataType\": \"INT\"}]}");
            leader.createTable("{\"tableName\": \"t\", \"tableType\": \"OFFLINE\"}");

            Samples.of(leader)
                    .has("winnow_leader", 1)
                    .has("winnow_table_segments{table=\"t\",tableType=\"OFFLINE\"}", 0);
            assertThat(Samples.of(standby).has("winnow_leader", 0).mentioning("table="))
                    .isEmpty();

            zooKeeper.get().close();
            try {
                // ZooKeeper's clients wait five seconds and more for it to return.
                for (Api role : List.of(leader, standby, server, minion)) {
                    assertThat(role.send(role.request("/metrics").timeout(Duration.ofSeconds(4)))
                                    .ok()
                                    .text())
                            .contains("winnow_jvm_threads ");
                }
            } finally {
                zooKeeper.set(startZooKeeper(Integer.parseInt(address.substring(address.lastIndexOf(':') + 1))));
            }
        }
    }

    private ZooKeeperNode startZooKeeper(int port) throws IOException {
        return ZooKeeperNode.start(new ZooKeeperSettings(LOOPBACK, port, folder.resolve("zookeeper")));
    }

    private Api startController(Parts parts, String zooKeeper, String name) throws IOException {
        ControllerSettings settings = ControllerSettings.parse(Map.of(
                ControllerSettings.ZOOKEEPER.key(),
                zooKeeper,
                ControllerSettings.HOST.key(),
                LOOPBACK,
                ControllerSettings.PORT.key(),
                "0",
                ControllerSettings.TEMP_DIR.key(),
                folder.resolve(name).toString()));
        return new Api(parts.add(Controller.start(
                        settings, new Plugins(List.of()), new LocalStore(folder.resolve("store")), Clock.systemUTC()))
                .url());
    }
}
