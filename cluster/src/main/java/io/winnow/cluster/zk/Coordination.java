package io.winnow.cluster.zk;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.cluster.ClusterAddress;
import io.winnow.cluster.http.Leader;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.net.URI;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.helix.HelixException;
import org.apache.helix.PropertyPathBuilder;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.helix.zookeeper.datamodel.serializer.ZNRecordSerializer;
import org.apache.helix.zookeeper.impl.client.ZkClient;
import org.apache.helix.zookeeper.zkclient.exception.ZkException;
import org.apache.helix.zookeeper.zkclient.serialize.BytesPushThroughSerializer;
import org.apache.zookeeper.data.Stat;

/**
 * Winnow's own znodes, beside Helix's. The leader znode holds the leader's URL, and its data version is the fence:
 * Helix elects a leader but does not stop the old one from writing.
 */
public final class Coordination implements AutoCloseable {
    private static final int CONNECT_TIMEOUT_MS = 60_000;
    private static final long OPERATION_TIMEOUT_MS = 5_000;

    private final ZkClient client;
    private final String root;
    private final String electionPath;

    private Coordination(ZkClient client, ClusterAddress cluster) {
        this.client = client;
        this.root = "/" + cluster.name() + "/PROPERTYSTORE/winnow";
        this.electionPath = PropertyPathBuilder.controllerLeader(cluster.name());
    }

    public static Coordination connect(ClusterAddress cluster) {
        try {
            ZkClient.Builder builder = new ZkClient.Builder();
            builder.setZkServer(cluster.zooKeeper());
            builder.setConnectionTimeout(CONNECT_TIMEOUT_MS);
            builder.setOperationRetryTimeout(OPERATION_TIMEOUT_MS);
            builder.setZkSerializer(new BytesPushThroughSerializer());
            return new Coordination(builder.build(), cluster);
        } catch (ZkException | IllegalArgumentException e) {
            throw new WinnowException(
                    ErrorCode.NOT_READY,
                    "Cannot reach ZooKeeper at " + cluster.zooKeeper() + ". Start it, or correct the address.",
                    e);
        }
    }

    /** Fences off every earlier leader, and returns pointers that only this term can move. */
    public FencedPointers beginTerm(URI leader) {
        return call(() -> {
            client.createPersistent(logsPath(), true);
            client.createPersistent(leaderPath(), true);
            Stat stat =
                    client.writeDataReturnStat(leaderPath(), leader.toString().getBytes(UTF_8), -1);
            return new FencedPointers(client, leaderPath(), logsPath(), stat.getVersion());
        });
    }

    /** The controller that most recently began a term. */
    public URI leader() {
        return currentTerm().url();
    }

    public Leader currentTerm() {
        Stat stat = new Stat();
        byte[] url = call(() -> Optional.<byte[]>ofNullable(client.readDataAndStat(leaderPath(), stat, true)))
                .filter(bytes -> bytes.length > 0)
                .orElseThrow(() ->
                        new WinnowException(ErrorCode.NOT_READY, "No controller leads the cluster yet. Start one."));
        return new Leader(URI.create(new String(url, UTF_8)), stat.getVersion());
    }

    /** The instance that holds Helix's election. Unlike a read through Helix, this gives up if ZooKeeper is away. */
    public Optional<String> elected() {
        return call(() -> Optional.<byte[]>ofNullable(client.readData(electionPath, true)))
                .map(bytes -> ((ZNRecord) new ZNRecordSerializer().deserialize(bytes)).getId());
    }

    /** Turns the ways in which ZooKeeper and Helix report a lost connection into "not ready". */
    public static <T> T call(Supplier<T> operation) {
        try {
            return operation.get();
        } catch (ZkException | HelixException | IllegalStateException e) {
            throw new WinnowException(
                    ErrorCode.NOT_READY, "ZooKeeper does not answer (" + e.getMessage() + "). Try again.", e);
        }
    }

    private String leaderPath() {
        return root + "/leader";
    }

    private String logsPath() {
        return root + "/logs";
    }

    @Override
    public void close() {
        client.close();
    }
}
