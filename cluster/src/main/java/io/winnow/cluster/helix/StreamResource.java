package io.winnow.cluster.helix;

import io.winnow.spi.data.TableType;
import io.winnow.table.config.TableName;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Helix resource whose partitions are those of a table's topic. It outlasts the table's epochs. */
public record StreamResource(TableName table, String tableId) {
    /** Tells its state models from those of a table's own partitions. */
    public static final String FACTORY = "stream";

    private static final Pattern NAME = Pattern.compile("([\\w-]+)_REALTIME\\.([\\w-]+)\\.stream");

    /** Empty for a resource of another kind. */
    public static Optional<StreamResource> of(String resource) {
        Matcher matcher = NAME.matcher(resource);
        return matcher.matches()
                ? Optional.of(new StreamResource(new TableName(matcher.group(1), TableType.REALTIME), matcher.group(2)))
                : Optional.empty();
    }

    public static int numberOf(String partition) {
        return Integer.parseInt(partition.substring(partition.lastIndexOf('_') + 1));
    }

    public String name() {
        return table + "." + tableId + ".stream";
    }
}
