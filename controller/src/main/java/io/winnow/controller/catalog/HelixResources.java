package io.winnow.controller.catalog;

import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.zk.Coordination;
import io.winnow.table.config.TableConfig;
import io.winnow.table.state.TableRef;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.model.IdealState;
import org.apache.helix.model.builder.FullAutoModeISBuilder;

/** Keeps one Helix resource for each table. Helix then chooses the servers. */
public record HelixResources(HelixManager helix) {
    public void reconcile(Catalog catalog) {
        HelixDataAccessor accessor = helix.getHelixDataAccessor();
        // Listed before the logs are read, so that the resource of a table made meanwhile cannot look unwanted.
        Map<String, IdealState> existing = Coordination.call(
                () -> accessor.getChildValuesMap(accessor.keyBuilder().idealStates(), true));
        Map<String, TableConfig> wanted = new HashMap<>();
        Set<String> unreadable = catalog.forEachLog(
                "load",
                log -> log.state()
                        .tables()
                        .values()
                        .forEach(table -> wanted.put(HelixNames.resource(TableRef.of(table)), table.config())));

        wanted.forEach((resource, config) -> {
            IdealState current = existing.get(resource);
            if (current == null || !Integer.toString(config.replication()).equals(current.getReplicas())) {
                accessor.setProperty(
                        accessor.keyBuilder().idealStates(resource),
                        onServers(resource, config.partitioning().count(), config.replication())
                                .build());
            }
        });
        for (String resource : existing.keySet()) {
            boolean gone = HelixNames.tableOf(resource)
                    .filter(table -> !unreadable.contains(table.name().raw()))
                    .isPresent();
            if (gone && !wanted.containsKey(resource)) {
                accessor.removeProperty(accessor.keyBuilder().idealStates(resource));
            }
        }
    }

    /** A resource whose partitions Helix spreads over the servers. */
    public static FullAutoModeISBuilder onServers(String resource, int partitions, int replicas) {
        FullAutoModeISBuilder builder = new FullAutoModeISBuilder(resource);
        builder.setStateModel(HelixNames.PARTITION_MODEL);
        builder.setNumPartitions(partitions);
        builder.setNumReplica(replicas);
        builder.setNodeGroup(HelixNames.SERVER_TAG);
        for (int partition = 0; partition < partitions; partition++) {
            builder.add(resource + "_" + partition);
        }
        return builder;
    }
}
