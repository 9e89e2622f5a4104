package io.winnow.spi.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as a plugin sees it.
 *
 * @param primaryKey names of the key columns of an upsert table, and empty for any other table
 * @param snapshotsDeclined whether the config says {@code enableSnapshot: false} or {@code snapshot: DISABLE}
 */
public record TableInfo(
        String rawName,
        TableType type,
        List<Column> columns,
        List<String> primaryKey,
        @Nullable String timeColumn,
        int partitions,
        boolean snapshotsDeclined) {
    public TableInfo {
        columns = List.copyOf(columns);
        primaryKey = List.copyOf(primaryKey);
    }

    /** The name with its type suffix, such as {@code orders_REALTIME}. */
    public String name() {
        return rawName + "_" + type;
    }

    public boolean isUpsert() {
        return !primaryKey.isEmpty();
    }
}
