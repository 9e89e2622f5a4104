package io.winnow.table.config;

import io.winnow.spi.data.TableType;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's rows come from, and what is done to them on the way in.
 *
 * @param stream null for a table that consumes no topic
 */
public record Ingestion(RowTransforms transforms, @Nullable StreamConfig stream, FileSources files) {
    public static final Ingestion NONE = new Ingestion(RowTransforms.NONE, null, FileSources.NONE);

    static Ingestion parse(
            Section ingestion, Section indexes, TableType type, Schema schema, @Nullable UpsertRules upsert) {
        return new Ingestion(
                RowTransforms.parse(ingestion, schema),
                StreamParser.parse(ingestion.section("streamIngestionConfig"), indexes, type, schema, upsert),
                FileSources.parse(ingestion.section("batchIngestionConfig")));
    }
}
