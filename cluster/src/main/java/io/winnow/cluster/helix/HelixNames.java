package io.winnow.cluster.helix;

import io.winnow.cluster.wire.PartitionId;
import io.winnow.spi.data.TableType;
import io.winnow.table.config.TableName;
import io.winnow.table.state.TableRef;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names under which Helix knows Winnow's things. A resource is one epoch of one table. */
public final class HelixNames {
    public static final String SERVER_TAG = "winnow_server";
    public static final String MINION_TAG = "minion_untagged";
    public static final String PARTITION_MODEL = "OnlineOffline";
    public static final String ONLINE = "ONLINE";

    private static final Pattern RESOURCE = Pattern.compile("([\\w-]+)_(OFFLINE|REALTIME)\\.([\\w-]+)\\.(\\d{1,9})");

    private HelixNames() {}

    public static String resource(TableRef table) {
        return table.name() + "." + table.id() + "." + table.epoch();
    }

    public static String partition(PartitionId id) {
        return resource(id.table()) + "_" + id.partition();
    }

    /** Empty for a resource that is not a table's. */
    public static Optional<TableRef> tableOf(String resource) {
        Matcher matcher = RESOURCE.matcher(resource);
        if (!matcher.matches()) {
            return Optional.empty();
        }
        TableName name = new TableName(matcher.group(1), TableType.valueOf(matcher.group(2)));
        return Optional.of(new TableRef(name, matcher.group(3), Integer.parseInt(matcher.group(4))));
    }

    public static PartitionId partitionOf(String partition) {
        int cut = partition.lastIndexOf('_');
        return new PartitionId(
                tableOf(partition.substring(0, cut)).orElseThrow(), Integer.parseInt(partition.substring(cut + 1)));
    }
}
