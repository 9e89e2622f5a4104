package io.winnow.table.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.spi.data.Marks;
import io.winnow.table.config.Partitioning;
import java.util.Map;
import java.util.OptionalInt;
import java.util.UUID;

/**
 * A change of the partition count that is being prepared. Meanwhile, each new segment lies within one old partition
 * and one new one, and says which new one in its metadata.
 *
 * @param partitioning the table's, with the new count
 * @param taskType the type that asked for it, and the only one that plans until the switch
 * @param overrides of the run that asked for it, for the runs that follow it up
 */
public record PendingRescale(Partitioning partitioning, String taskType, Map<String, String> overrides) {
    public PendingRescale {
        overrides = Persistent.map(overrides);
    }

    /** Whether the segment was divided by another column or function, for a rescale that was then called off. */
    public static boolean hasOutdatedMark(Segment segment, Partitioning partitioning) {
        String mark = segment.metadata().get(Marks.RESCALED);
        return mark != null && !mark.startsWith(routing(partitioning));
    }

    public int partitions() {
        return partitioning.count();
    }

    public Map<String, String> mark(int newPartition) {
        return Map.of(Marks.RESCALED, routing(partitioning) + newPartition + "/" + partitions());
    }

    /** Empty if the segment has not been divided for this partitioning. */
    public OptionalInt newPartition(Map<String, String> metadata) {
        String mark = metadata.getOrDefault(Marks.RESCALED, "");
        return mark.endsWith("/" + partitions()) && mark.startsWith(routing(partitioning))
                ? OptionalInt.of(Integer.parseInt(mark.substring(mark.indexOf(':') + 1, mark.indexOf('/'))))
                : OptionalInt.empty();
    }

    /** A mark names what it was routed by, since its writer may outlast the rescale and a change of the column. */
    private static String routing(Partitioning partitioning) {
        String text = partitioning.fieldIds() + partitioning.function() + partitioning.functionConfig();
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 8) + ":";
    }
}
