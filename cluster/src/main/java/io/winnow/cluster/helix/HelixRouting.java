package io.winnow.cluster.helix;

import io.winnow.cluster.zk.Coordination;
import io.winnow.table.state.TableRef;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.model.ExternalView;
import org.apache.helix.model.InstanceConfig;

/** Reads from Helix which servers have which partitions. */
public record HelixRouting(HelixManager manager) implements Routing {
    @Override
    public Map<Integer, List<Endpoint>> replicas(TableRef table) {
        return Coordination.call(() -> {
            HelixDataAccessor accessor = manager.getHelixDataAccessor();
            ExternalView view = accessor.getProperty(accessor.keyBuilder().externalView(HelixNames.resource(table)));
            Map<Integer, List<Endpoint>> replicas = new HashMap<>();
            if (view == null) {
                return replicas;
            }
            Map<String, Optional<Endpoint>> endpoints = new HashMap<>();
            for (String partition : view.getPartitionSet()) {
                replicas.put(
                        HelixNames.partitionOf(partition).partition(),
                        new TreeMap<>(view.getStateMap(partition))
                                .entrySet().stream()
                                        .filter(replica -> replica.getValue().equals(HelixNames.ONLINE))
                                        .flatMap(
                                                replica -> endpoints
                                                        .computeIfAbsent(replica.getKey(), id -> endpoint(accessor, id))
                                                        .stream())
                                        .toList());
            }
            return replicas;
        });
    }

    @Override
    public List<Endpoint> servers() {
        return Coordination.call(() -> {
            HelixDataAccessor accessor = manager.getHelixDataAccessor();
            List<String> live = accessor.getChildNames(accessor.keyBuilder().liveInstances());
            return knownServers().stream()
                    .filter(live::contains)
                    .flatMap(id -> endpoint(accessor, id).stream())
                    .toList();
        });
    }

    @Override
    public List<String> absentServers() {
        return Coordination.call(() -> {
            HelixDataAccessor accessor = manager.getHelixDataAccessor();
            List<String> absent = new ArrayList<>(knownServers());
            absent.removeAll(accessor.getChildNames(accessor.keyBuilder().liveInstances()));
            return absent;
        });
    }

    private List<String> knownServers() {
        return manager.getClusterManagmentTool()
                .getInstancesInClusterWithTag(manager.getClusterName(), HelixNames.SERVER_TAG);
    }

    private static Optional<Endpoint> endpoint(HelixDataAccessor accessor, String instanceId) {
        InstanceConfig config = accessor.getProperty(accessor.keyBuilder().instanceConfig(instanceId));
        return Optional.ofNullable(config)
                .map(found -> found.getRecord().getSimpleField(URL_FIELD))
                .map(url -> new Endpoint(instanceId, URI.create(url)));
    }
}
