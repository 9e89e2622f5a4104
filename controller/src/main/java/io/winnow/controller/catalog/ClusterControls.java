package io.winnow.controller.catalog;

import io.winnow.table.json.StoredFormat;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * What operators have set for the whole cluster.
 *
 * @param configs Pinot's cluster configs, as text
 * @param stoppedTypes task types that neither generate nor run
 */
public record ClusterControls(Map<String, String> configs, Set<String> stoppedTypes) {
    public static final StoredFormat<ClusterControls> FORMAT = new StoredFormat<>("controls", 1, ClusterControls.class);
    public static final ClusterControls NONE = new ClusterControls(Map.of(), Set.of());

    public ClusterControls {
        configs = Collections.unmodifiableMap(new TreeMap<>(configs));
        stoppedTypes = Collections.unmodifiableSet(new TreeSet<>(stoppedTypes));
    }

    public ClusterControls withConfigs(Consumer<Map<String, String>> edit) {
        Map<String, String> next = new HashMap<>(configs);
        edit.accept(next);
        return new ClusterControls(next, stoppedTypes);
    }

    public ClusterControls withStoppedTypes(Consumer<Set<String>> edit) {
        Set<String> next = new HashSet<>(stoppedTypes);
        edit.accept(next);
        return new ClusterControls(configs, next);
    }
}
