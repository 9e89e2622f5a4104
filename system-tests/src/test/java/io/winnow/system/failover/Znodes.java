package io.winnow.system.failover;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.ClusterAddress;
import io.winnow.system.support.Api;
import io.winnow.system.support.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.helix.zookeeper.impl.client.ZkClient;
import org.apache.helix.zookeeper.zkclient.exception.ZkNoNodeException;

/** A test's own view of the cluster's ZooKeeper. */
final class Znodes implements AutoCloseable {
    private final ZkClient client;

    Znodes(TestCluster cluster) {
        this(cluster.address());
    }

    Znodes(ClusterAddress address) {
        client = new ZkClient(address.zooKeeper());
    }

    /** Every znode's path, and the bytes of its data and of its list of children. */
    Map<String, Integer> sizes() {
        Map<String, Integer> sizes = new TreeMap<>();
        walk("/" + ClusterAddress.DEFAULT_NAME, sizes);
        return sizes;
    }

    void awaitNoAttempts() {
        Api.waitFor("Helix to forget every attempt")
                .untilAsserted(() -> assertThat(sizes().keySet().stream()
                                .filter(path -> path.contains("Attempt_"))
                                .limit(20))
                        .isEmpty());
    }

    private void walk(String path, Map<String, Integer> sizes) {
        try {
            List<String> children = client.getChildren(path);
            Optional.ofNullable(client.getStat(path))
                    .ifPresent(stat -> sizes.put(
                            path,
                            stat.getDataLength() + String.join("", children).length()));
            children.forEach(child -> walk(path + "/" + child, sizes));
        } catch (ZkNoNodeException goneMeanwhile) {
            sizes.remove(path);
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
