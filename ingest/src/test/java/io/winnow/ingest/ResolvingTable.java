package io.winnow.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.ingest.Holders.Holder;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.table.config.ConfigJson;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.value.Footprint;
import io.winnow.table.value.Values;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A table with the key {@code k} and the time {@code t}, whose holders are in a map. JSON may have single quotes. */
final class ResolvingTable {
    final Map<List<Object>, Holder> holders = new HashMap<>();
    final List<String> refusals = new ArrayList<>();
    final List<Integer> keysPerAnswer = new ArrayList<>();
    final Schema schema;
    final TableConfig config;
    long budget = Long.MAX_VALUE;

    private final Path folder;

    /** @param columns the field specs after k and t */
    ResolvingTable(Path folder, String columns, String upsertConfig, Schema earlier) {
        this.folder = folder;
        schema = SchemaParser.parse(
                        json("{'schemaName':'t','primaryKeyColumns':['k'],'dimensionFieldSpecs':["
                                + "{'name':'k','dataType':'STRING'},{'name':'t','dataType':'INT'}," + columns + "]}"),
                        earlier)
                .value();
        String comparison = upsertConfig.contains("comparisonColumns") ? "" : "'comparisonColumn':'t',";
        config = TableConfigParser.parse(
                        json("{'tableName':'t','tableType':'REALTIME','upsertConfig':{" + comparison + upsertConfig
                                + "}}"),
                        schema)
                .value();
    }

    ResolvingTable(Path folder, String columns, String upsertConfig) {
        this(folder, columns, upsertConfig, null);
    }

    ResolvingTable holding(Object... row) {
        holders.put(List.of(row[0]), new Holder(row, false));
        return this;
    }

    List<StagedSegment> stage(String... rows) throws IOException {
        byte[] body = String.join("\n", rows).replace('\'', '"').getBytes(UTF_8);
        return Stager.stage(new ByteArrayInputStream(body), "application/x-ndjson", schema, config, folder)
                .segments();
    }

    BatchResolver resolver() {
        return new BatchResolver(schema, config, folder, budget);
    }

    /** The rows to store, each as the text of a list. */
    List<String> resolve(String... rows) throws IOException {
        return resolve(stage(rows));
    }

    List<String> resolve(List<StagedSegment> staged) throws IOException {
        List<String> stored = new ArrayList<>();
        for (StagedSegment segment :
                resolver().resolve(staged, this::find, e -> refusals.add(e.code() + ": " + e.getMessage()))) {
            try (SegmentReader reader = SegmentReader.open(segment.file().path())) {
                for (RowCursor rows = reader.read(schema.columns(), null); rows.next(); ) {
                    stored.add(Arrays.toString(rows.row()));
                    fold(rows.row());
                }
            }
        }
        return stored;
    }

    /** Each row as a batch of its own. */
    List<String> resolveEach(String... rows) throws IOException {
        List<String> stored = new ArrayList<>();
        for (String row : rows) {
            stored.addAll(resolve(row));
        }
        return stored;
    }

    /** As a server does. */
    private void fold(Object[] row) {
        Integer delete = config.upsert().deleteFieldId();
        holders.merge(
                List.of(row[0]),
                new Holder(row, delete != null && Values.isTrue(row[schema.indexOf(delete)])),
                (old, next) -> Arrays.compare(compared(next), compared(old)) >= 0 ? next : old);
    }

    private Integer[] compared(Holder holder) {
        return config.upsert().comparisonFieldIds().stream()
                .map(id -> (Integer) holder.values()[schema.indexOf(id)])
                .toArray(Integer[]::new);
    }

    private Optional<List<Holder>> find(
            int partition, Collection<List<Object>> keys, List<Integer> fieldIds, long maxBytes) {
        List<Holder> found = keys.stream()
                .map(holders::get)
                .filter(Objects::nonNull)
                .map(holder -> {
                    Object[] asked = new Object[holder.values().length];
                    fieldIds.stream().map(schema::indexOf).forEach(index -> asked[index] = holder.values()[index]);
                    return new Holder(asked, holder.tombstone());
                })
                .toList();
        long bytes = found.stream()
                .mapToLong(holder -> Footprint.ofRow(holder.values()))
                .sum();
        if (keys.size() > 1 && bytes > maxBytes) {
            return Optional.empty();
        }
        keysPerAnswer.add(keys.size());
        return Optional.of(found);
    }

    private static JsonNode json(String text) {
        return ConfigJson.read(text.replace('\'', '"').getBytes(UTF_8), ErrorCode.INVALID_REQUEST);
    }
}
