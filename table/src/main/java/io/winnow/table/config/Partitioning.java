package io.winnow.table.config;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How rows are routed. It is fixed for an epoch.
 *
 * @param fieldIds the partition column, or the whole key if none is named; empty if every row goes to partition 0
 * @param function the canonical name of one of Pinot's partition functions
 */
public record Partitioning(List<Integer> fieldIds, String function, Map<String, String> functionConfig, int count) {
    public Partitioning {
        fieldIds = List.copyOf(fieldIds);
        functionConfig = Collections.unmodifiableMap(new TreeMap<>(functionConfig));
    }

    public Partitioning withCount(int partitions) {
        return new Partitioning(fieldIds, function, functionConfig, partitions);
    }
}
