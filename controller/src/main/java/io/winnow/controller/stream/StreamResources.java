package io.winnow.controller.stream;

import io.winnow.cluster.helix.StreamResource;
import io.winnow.cluster.zk.Coordination;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.HelixResources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.HelixManager;
import org.apache.helix.model.IdealState;

/** Keeps one Helix resource for each table that consumes a topic. Helix gives each of its partitions to one server. */
public record StreamResources(HelixManager helix) {
    public void reconcile(Catalog catalog) {
        HelixDataAccessor accessor = helix.getHelixDataAccessor();
        // Listed before the logs are read, so that the resource of a table made meanwhile cannot look unwanted.
        List<StreamResource> existing =
                Coordination.call(() ->
                                accessor.getChildNames(accessor.keyBuilder().idealStates()))
                        .stream()
                        .flatMap(name -> StreamResource.of(name).stream())
                        .toList();
        Map<StreamResource, Integer> wanted = new HashMap<>();
        Set<String> unreadable = catalog.forEachLog(
                "load",
                log -> StreamTable.in(log.state())
                        .ifPresent(stream -> wanted.put(
                                new StreamResource(stream.name(), stream.table().id()), stream.helixPartitions())));
        wanted.forEach((resource, partitions) -> {
            IdealState current = accessor.getProperty(accessor.keyBuilder().idealStates(resource.name()));
            if (current == null || current.getNumPartitions() != partitions) {
                accessor.setProperty(
                        accessor.keyBuilder().idealStates(resource.name()), idealState(resource, partitions));
            }
        });
        for (StreamResource resource : existing) {
            if (!wanted.containsKey(resource)
                    && !unreadable.contains(resource.table().raw())) {
                accessor.removeProperty(accessor.keyBuilder().idealStates(resource.name()));
            }
        }
    }

    private static IdealState idealState(StreamResource resource, int partitions) {
        return HelixResources.onServers(resource.name(), partitions, 1)
                .setStateModelFactoryName(StreamResource.FACTORY)
                .build();
    }
}
