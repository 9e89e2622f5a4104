package io.winnow.controller.rows;

import io.winnow.cluster.Patience;
import io.winnow.cluster.wire.KeyLookup;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.ingest.Holders;
import io.winnow.table.config.Field;
import io.winnow.table.config.Schema;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Asks servers for the holders of keys. They answer for the given state or a later one, and the commit's check finds out
 * whether that made a difference.
 */
record ServerHolders(ServerClient servers, TableLog log, LogState state, TableRef table) implements Holders {
    private static final Patience FOR_SERVERS = new Patience(Duration.ofSeconds(10));

    /** @throws WinnowException {@code VERSION_GONE} if the table has other columns or another epoch by now */
    @Override
    public Optional<List<Holder>> of(
            int partition, Collection<List<Object>> keys, List<Integer> fieldIds, long maxBytes) {
        // So the first rows of a new table need not wait for a server.
        if (state.find(table).orElseThrow().partition(partition).keysChangedAt() == 0) {
            return Optional.of(List.of());
        }
        Schema schema = state.tableSchema();
        KeyLookup lookup = new KeyLookup(
                new PartitionId(table, partition),
                state.version(),
                schema.changes().size(),
                fieldIds,
                keys.stream().map(key -> KeyLookup.encode(key.toArray())).toList(),
                maxBytes);
        KeyLookup.Answer answer = FOR_SERVERS.get(() -> ask(lookup));
        if (answer.tooLarge()) {
            return Optional.empty();
        }
        List<Field> fields = fieldIds.stream().map(schema::field).toList();
        int[] positions = fieldIds.stream().mapToInt(schema::indexOf).toArray();
        return Optional.of(answer.rows().stream()
                .map(found -> {
                    @Nullable Object[] values = KeyLookup.decode(found.values(), fields);
                    @Nullable Object[] row = new Object[schema.fields().size()];
                    for (int index = 0; index < positions.length; index++) {
                        row[positions[index]] = values[index];
                    }
                    return new Holder(row, found.tombstone());
                })
                .toList());
    }

    private KeyLookup.Answer ask(KeyLookup lookup) {
        LogState latest = log.state();
        if (latest.find(table).isEmpty() || latest.tableSchema().changes().size() != lookup.columnChanges()) {
            throw new WinnowException(ErrorCode.VERSION_GONE, table.name() + " changed while its rows were read.");
        }
        return servers.askAny(lookup.partition(), server -> servers.holders(server, lookup));
    }
}
