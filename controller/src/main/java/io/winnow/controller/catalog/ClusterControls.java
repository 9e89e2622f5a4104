package io.winnow.controller.catalog;

import io.winnow.table.json.StoredFormat;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.Twins;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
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

    private static final String COPY = "cluster/controls";

    public ClusterControls {
        configs = Collections.unmodifiableMap(new TreeMap<>(configs));
        stoppedTypes = Collections.unmodifiableSet(new TreeSet<>(stoppedTypes));
    }

    /** The copy that the last leader left in the deep store. */
    public static Optional<ClusterControls> copyIn(DeepStore store) throws IOException {
        return store.list("cluster").stream().map(Twins::originalOf).anyMatch(COPY::equals)
                ? Optional.of(Twins.read(store::read, COPY, FORMAT))
                : Optional.empty();
    }

    void copyTo(DeepStore store) throws IOException {
        Twins.put(store, COPY, FORMAT.encode(this));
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
