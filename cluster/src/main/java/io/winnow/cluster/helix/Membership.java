package io.winnow.cluster.helix;

import io.winnow.cluster.ClusterAddress;
import io.winnow.cluster.Patience;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.helix.HelixAdmin;
import org.apache.helix.HelixManager;
import org.apache.helix.HelixManagerFactory;
import org.apache.helix.InstanceType;
import org.apache.helix.manager.zk.ZKHelixAdmin;
import org.apache.helix.manager.zk.ZKUtil;
import org.apache.helix.model.BuiltInStateModelDefinitions;
import org.apache.helix.model.InstanceConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One role's connection to Helix. */
public record Membership(HelixManager manager) implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);
    private static final Patience FOR_CLUSTER = new Patience(Duration.ofMinutes(5));

    /** Creates the cluster if it is new, and stands for election as its Helix controller. */
    public static Membership ofController(ClusterAddress cluster, String instanceId) throws IOException {
        createCluster(cluster);
        return new Membership(manager(cluster, instanceId, InstanceType.CONTROLLER)).connect();
    }

    /** It changes nothing in one that exists. */
    public static void createCluster(ClusterAddress cluster) {
        HelixAdmin admin = admin(cluster);
        try {
            admin.addCluster(cluster.name(), false);
            awaitCluster(cluster);
            for (BuiltInStateModelDefinitions model :
                    List.of(BuiltInStateModelDefinitions.OnlineOffline, BuiltInStateModelDefinitions.Task)) {
                admin.addStateModelDef(cluster.name(), model.name(), model.getStateModelDefinition());
            }
        } finally {
            admin.close();
        }
    }

    /**
     * Registers a server or minion. It goes live on {@link #connect()}, once it has its state models.
     *
     * @param tag given only to a new instance, so that an operator's tags last
     * @param adjust further changes to its Helix config
     */
    public static Membership ofParticipant(
            ClusterAddress cluster, String instanceId, URI url, String tag, Consumer<InstanceConfig> adjust) {
        awaitCluster(cluster);
        HelixAdmin admin = admin(cluster);
        try {
            boolean known = admin.getInstancesInCluster(cluster.name()).contains(instanceId);
            InstanceConfig config =
                    known ? admin.getInstanceConfig(cluster.name(), instanceId) : new InstanceConfig(instanceId);
            // Helix refuses to change an instance's host and port fields, and a restart may change both.
            config.getRecord().setSimpleField(Routing.URL_FIELD, url.toString());
            adjust.accept(config);
            if (known) {
                admin.setInstanceConfig(cluster.name(), instanceId, config);
            } else {
                config.setHostName(url.getHost());
                config.setPort(Integer.toString(url.getPort()));
                config.addTag(tag);
                admin.addInstance(cluster.name(), config);
            }
        } finally {
            admin.close();
        }
        return new Membership(manager(cluster, instanceId, InstanceType.PARTICIPANT));
    }

    /** Pinot's form: {@code Server_<host>_<port>}. */
    public static String instanceId(String role, URI url) {
        return role + "_" + url.getHost().replaceAll("[^\\w.-]", "-") + "_" + url.getPort();
    }

    public Membership connect() throws IOException {
        try {
            manager.connect();
            return this;
        } catch (Exception e) {
            throw new IOException("Cannot join the cluster as " + manager.getInstanceName() + ": " + e.getMessage(), e);
        }
    }

    private static void awaitCluster(ClusterAddress cluster) {
        if (!ZKUtil.isClusterSetup(cluster.name(), cluster.zooKeeper())) {
            LOG.info("Waiting for a controller to create the cluster {}", cluster.name());
            FOR_CLUSTER.run(() -> {
                if (!ZKUtil.isClusterSetup(cluster.name(), cluster.zooKeeper())) {
                    throw new WinnowException(
                            ErrorCode.NOT_READY,
                            "ZooKeeper has no complete cluster " + cluster.name()
                                    + ". Start a controller with the same cluster name.");
                }
            });
        }
    }

    private static HelixAdmin admin(ClusterAddress cluster) {
        return new ZKHelixAdmin.Builder().setZkAddress(cluster.zooKeeper()).build();
    }

    private static HelixManager manager(ClusterAddress cluster, String instanceId, InstanceType type) {
        return HelixManagerFactory.getZKHelixManager(cluster.name(), instanceId, type, cluster.zooKeeper());
    }

    @Override
    public void close() {
        manager.disconnect();
    }
}
