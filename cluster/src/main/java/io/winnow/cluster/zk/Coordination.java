package io.winnow.cluster.zk;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.cluster.ClusterAddress;
import io.winnow.cluster.access.ZooKeeperLogin;
import io.winnow.cluster.http.Leader;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.helix.HelixException;
import org.apache.helix.PropertyPathBuilder;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.helix.zookeeper.datamodel.serializer.ZNRecordSerializer;
import org.apache.helix.zookeeper.impl.client.ZkClient;
import org.apache.helix.zookeeper.zkclient.ZkConnection;
import org.apache.helix.zookeeper.zkclient.exception.ZkException;
import org.apache.helix.zookeeper.zkclient.exception.ZkNoNodeException;
import org.apache.helix.zookeeper.zkclient.serialize.BytesPushThroughSerializer;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * Winnow's own znodes, beside Helix's. The leader znode holds the leader's URL, and its data version is the fence:
 * Helix elects a leader but does not stop the old one from writing.
 */
public final class Coordination implements AutoCloseable {
    private static final int CONNECT_TIMEOUT_MS = 60_000;
    private static final long OPERATION_TIMEOUT_MS = 5_000;

    private final ZkClient client;
    private final String clusterPath;
    private final String root;
    private final String electionPath;

    private Coordination(ZkClient client, ClusterAddress cluster) {
        this.client = client;
        this.clusterPath = "/" + cluster.name();
        this.root = clusterPath + "/PROPERTYSTORE/winnow";
        this.electionPath = PropertyPathBuilder.controllerLeader(cluster.name());
    }

    /** It must come before this process's other connections, which then have the same login. */
    public static Coordination connect(ClusterAddress cluster, @Nullable ZooKeeperLogin login) {
        Optional.ofNullable(login).ifPresent(ZooKeeperLogin::useForClients);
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
                    "Cannot reach ZooKeeper at " + cluster.zooKeeper() + ". Start it, or correct the address" + " or "
                            + ZooKeeperLogin.SETTING.key() + ".",
                    e);
        }
    }

    /** Shuts others out of the znodes that the cluster made before it had a login. */
    public void restrictTo(ZooKeeperLogin login) {
        call(() -> {
            restrict(clusterPath, login.acl());
            return true;
        });
    }

    /** The root comes last, so it shows that all below it is done. */
    private void restrict(String path, List<ACL> acl) {
        try {
            ZooKeeper zooKeeper = ((ZkConnection) client.getConnection()).getZookeeper();
            if (!client.retryUntilConnected(() -> zooKeeper.getACL(path, new Stat()))
                    .equals(acl)) {
                client.getChildren(path).forEach(child -> restrict(path + "/" + child, acl));
                client.retryUntilConnected(() -> zooKeeper.setACL(path, acl, -1));
            }
        } catch (ZkNoNodeException gone) {
            // Nothing is left to protect.
        }
    }

    /** Fences off every earlier leader, and returns pointers that only this term can move. */
    public FencedPointers beginTerm(URI leader) {
        return beginTerm(leader.toString());
    }

    /** For a tool, which serves no one. */
    public FencedPointers beginTermWithoutLeader() {
        return beginTerm("");
    }

    private FencedPointers beginTerm(String leader) {
        return call(() -> {
            client.createPersistent(logsPath(), true);
            client.createPersistent(leaderPath(), true);
            Stat stat = client.writeDataReturnStat(leaderPath(), leader.getBytes(UTF_8), -1);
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
