package io.winnow.system.support;

import io.winnow.cluster.ClusterAddress;
import io.winnow.cluster.Parts;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.helix.Membership;
import io.winnow.cluster.zk.Coordination;
import io.winnow.cluster.zk.ZooKeeperNode;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.controller.Controller;
import io.winnow.controller.ControllerSettings;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.commit.AppendRows;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.StoredSegment;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.log.Pointer;
import io.winnow.table.log.Pointers;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.LocalStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A controller with the table {@code many_OFFLINE}. Its segments have no files, so no server or minion runs. */
public record ManySegments(Api api, ClusterAddress address, Parts parts) implements AutoCloseable {
    public static ManySegments start(Path folder, int segments) throws IOException {
        return Parts.start(parts -> {
            ZooKeeperNode zooKeeper =
                    parts.add(ZooKeeperNode.start(new ZooKeeperSettings("127.0.0.1", 0, folder.resolve("zookeeper"))));
            ClusterAddress address = new ClusterAddress(zooKeeper.connectString(), ClusterAddress.DEFAULT_NAME);
            DeepStore store = new LocalStore(folder.resolve("store"));
            Membership.createCluster(address);
            fill(store, parts.add(Coordination.connect(address, null)).beginTermWithoutLeader(), segments);
            ControllerSettings settings = ControllerSettings.parse(Map.of(
                    "controller.zk.str", address.zooKeeper(),
                    "controller.port", "0",
                    "controller.local.temp.dir", folder.resolve("scratch").toString()));
            Api api = new Api(
                    parts.add(Controller.start(settings, new Plugins(Plugins.builtIn()), store, Clock.systemUTC()))
                            .url());
            api.awaitHealthy();

            return new ManySegments(api, address, parts);
        });
    }

    @Override
    public void close() {
        parts.close();
    }

    private static void fill(DeepStore store, Pointers pointers, int segments) throws IOException {
        Schema schema = SchemaParser.parse(Api.json("""
                {"schemaName": "many", "dateTimeFieldSpecs": [{"name": "at", "dataType": "TIMESTAMP"}]}"""), null).value();
        TableConfig config = TableConfigParser.parse(Api.json("""
                {"tableName": "many", "tableType": "OFFLINE",
                 "task": {"taskTypeConfigsMap": {"MergeRollupTask": {"d.bucketTimePeriod": "1d"}}}}"""), schema).value();
        pointers.compareAndSet("many", null, new Pointer("many-1", 0, null));
        TableLog log = new TableLog("many", store, pointers, Clock.systemUTC());
        LogState state = log.commit((empty, now) ->
                        List.of(new Change.ConfigureSchema(schema), new Change.ConfigureTable("t", 0, config)))
                .state();
        TimeRange times = new TimeRange(Instant.parse("2020-01-01T00:00:00Z"), Instant.parse("2020-01-01T01:00:00Z"));
        log.commit(new AppendRows(
                new TableRef(config.name(), "t", 0),
                IntStream.range(0, segments)
                        .mapToObj(index -> new StoredSegment(
                                "s" + index, state.layout().segment(1, "s" + index), 0, 10, 100, 0, times, Map.of()))
                        .toList(),
                List.of(),
                null));
    }
}
