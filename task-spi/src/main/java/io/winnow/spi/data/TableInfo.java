package io.winnow.spi.data;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table as a plugin sees it. It may gain components, so tests make one with {@link #builder}.
 *
 * @param metrics names of the columns that the schema declares as metrics
 * @param defaults by column, what is stored in place of a null, if the schema says so
 * @param notNull names of the columns that the schema forbids to be null
 * @param columnChanges every change to the columns since the schema was created, oldest first
 * @param primaryKey names of the key columns of an upsert table, and empty for any other table
 * @param comparisonColumns those that decide which row holds a key, and empty for a table without keys
 * @param deleteColumn the column that marks a tombstone
 * @param sortedColumn the column by which the framework sorts the outputs of every rewrite
 * @param partitionColumns those that rows are routed by
 * @param snapshotsDeclined whether the config says {@code enableSnapshot: false} or {@code snapshot: DISABLE}
 */
public record TableInfo(
        String rawName,
        TableType type,
        List<Column> columns,
        List<String> metrics,
        Map<String, Object> defaults,
        List<String> notNull,
        List<ColumnChange> columnChanges,
        List<String> primaryKey,
        List<String> comparisonColumns,
        @Nullable String deleteColumn,
        @Nullable String timeColumn,
        @Nullable String sortedColumn,
        int partitions,
        List<String> partitionColumns,
        boolean snapshotsDeclined) {
    public TableInfo {
        columns = List.copyOf(columns);
        metrics = List.copyOf(metrics);
        defaults = Map.copyOf(defaults);
        notNull = List.copyOf(notNull);
        columnChanges = List.copyOf(columnChanges);
        primaryKey = List.copyOf(primaryKey);
        comparisonColumns = List.copyOf(comparisonColumns);
        partitionColumns = List.copyOf(partitionColumns);
    }

    /** Starts from one partition, and no key, metric or time column. */
    public static Builder builder(String rawName, TableType type, List<Column> columns) {
        return new Builder(rawName, type, columns);
    }

    /** The name with its type suffix, such as {@code orders_REALTIME}. */
    public String name() {
        return rawName + "_" + type;
    }

    public boolean isUpsert() {
        return !primaryKey.isEmpty();
    }

    public Optional<Column> column(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    /** The changes that the segment's file does not have yet. Readers apply them on the fly, and a rewrite for good. */
    public List<ColumnChange> changesSince(SegmentInfo segment) {
        int applied = Integer.parseInt(segment.metadata().getOrDefault(Marks.COLUMNS, "0"));
        return columnChanges.subList(Math.min(applied, columnChanges.size()), columnChanges.size());
    }

    /** Sets a {@link TableInfo}'s components by name. */
    public static final class Builder {
        private final String rawName;
        private final TableType type;
        private final List<Column> columns;
        private List<String> metrics = List.of();
        private Map<String, Object> defaults = Map.of();
        private List<String> notNull = List.of();
        private List<ColumnChange> columnChanges = List.of();
        private List<String> primaryKey = List.of();
        private List<String> comparisonColumns = List.of();
        private @Nullable String deleteColumn;
        private @Nullable String timeColumn;
        private @Nullable String sortedColumn;
        private int partitions = 1;
        private List<String> partitionColumns = List.of();
        private boolean snapshotsDeclined;

        private Builder(String rawName, TableType type, List<Column> columns) {
            this.rawName = rawName;
            this.type = type;
            this.columns = columns;
        }

        public Builder metrics(List<String> names) {
            metrics = names;
            return this;
        }

        public Builder nulls(Map<String, Object> replacedBy, List<String> forbiddenIn) {
            defaults = replacedBy;
            notNull = forbiddenIn;
            return this;
        }

        public Builder columnChanges(List<ColumnChange> changes) {
            columnChanges = changes;
            return this;
        }

        public Builder upsert(List<String> key, List<String> comparison, @Nullable String delete) {
            primaryKey = key;
            comparisonColumns = comparison;
            deleteColumn = delete;
            return this;
        }

        public Builder timeColumn(@Nullable String name) {
            timeColumn = name;
            return this;
        }

        public Builder sortedColumn(@Nullable String name) {
            sortedColumn = name;
            return this;
        }

        public Builder partitions(int count, List<String> byColumns) {
            partitions = count;
            partitionColumns = byColumns;
            return this;
        }

        public Builder snapshotsDeclined(boolean declined) {
            snapshotsDeclined = declined;
            return this;
        }

        public TableInfo build() {
            return new TableInfo(
                    rawName,
                    type,
                    columns,
                    metrics,
                    defaults,
                    notNull,
                    columnChanges,
                    primaryKey,
                    comparisonColumns,
                    deleteColumn,
                    timeColumn,
                    sortedColumn,
                    partitions,
                    partitionColumns,
                    snapshotsDeclined);
        }
    }
}
