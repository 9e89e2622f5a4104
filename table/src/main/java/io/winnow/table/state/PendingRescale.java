package io.winnow.table.state;

import io.winnow.spi.data.Marks;
import java.util.Map;
import java.util.OptionalInt;

/**
 * A change of the partition count that is being prepared. Meanwhile, each new segment lies within one old partition
 * and one new one, and says which new one in its metadata.
 *
 * @param taskType the type that asked for it, and the only one that plans until the switch
 * @param overrides of the run that asked for it, for the runs that follow it up
 */
public record PendingRescale(int partitions, String taskType, Map<String, String> overrides) {
    public PendingRescale {
        overrides = Persistent.map(overrides);
    }

    public Map<String, String> mark(int newPartition) {
        return Map.of(Marks.RESCALED, newPartition + "/" + partitions);
    }

    /** Empty if the segment has not been divided for this count. */
    public OptionalInt newPartition(Map<String, String> metadata) {
        String mark = metadata.getOrDefault(Marks.RESCALED, "");
        return mark.endsWith("/" + partitions)
                ? OptionalInt.of(Integer.parseInt(mark.substring(0, mark.indexOf('/'))))
                : OptionalInt.empty();
    }
}
