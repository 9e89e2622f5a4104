package io.winnow.stream;

import static java.util.Objects.requireNonNull;

import io.winnow.table.commit.StreamSteps;
import io.winnow.table.config.Schema;
import io.winnow.table.config.StreamConfig.StartingPoint;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.StreamClaim;
import io.winnow.table.state.StreamState;
import io.winnow.table.state.TableState;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table's log, as a consumer sees it. A call that fails may still have taken effect. */
public interface Ledger {
    /**
     * @param claim that of the consumer's last assignment
     * @param consuming those of its partitions that it is reading
     * @param ends the end offsets of its partitions, as far as the brokers gave them
     */
    record Report(
            TableName table,
            String tableId,
            String server,
            @Nullable StreamClaim claim,
            Set<Integer> partitions,
            Set<Integer> consuming,
            Map<Integer, Long> ends,
            List<Problem> problems) {

        /** What was seen under other settings says only that the consumer is there. */
        public Report under(StreamClaim current) {
            return current.equals(claim)
                    ? this
                    : new Report(table, tableId, server, claim, partitions, Set.of(), Map.of(), List.of());
        }
    }

    record Definitions(Schema schema, TableConfig config) {}

    /**
     * @param definitions null if they are those of the reported claim
     * @param stored the topic's id and its committed offsets; null before the first start
     * @param commitAt for each forced commit that is not done, the offsets at which it is
     */
    record Assignment(
            StreamClaim claim,
            @Nullable Definitions definitions,
            @Nullable StartingPoint pending,
            boolean paused,
            StreamSteps.@Nullable Found stored,
            List<Map<Integer, Long>> commitAt) {

        /** @throws WinnowException with {@link ErrorCode#NOT_FOUND} if the table or its stream has gone */
        public static Assignment of(LogState state, Report report) {
            TableState table = state.tables().get(report.table().type());
            Optional<StreamClaim> claim = table == null || !table.id().equals(report.tableId())
                    ? Optional.empty()
                    : StreamClaim.of(state, table);
            if (table == null || claim.isEmpty()) {
                throw new WinnowException(ErrorCode.NOT_FOUND, "Table " + report.table() + " has no stream any more.");
            }
            StreamState stream = requireNonNull(table.upkeep().stream());
            Map<Integer, Long> offsets = stream.offsets(table);
            return new Assignment(
                    claim.get(),
                    claim.get().hasDefinitionsOf(report.claim())
                            ? null
                            : new Definitions(state.tableSchema(), table.config()),
                    stream.pending(),
                    stream.pause() != null,
                    StreamSteps.Found.storedIn(table),
                    stream.forced().stream()
                            .map(request -> request.awaited(offsets))
                            .filter(awaited -> !awaited.isEmpty())
                            .toList());
        }
    }

    record Finding(StreamClaim claim, StreamSteps.Found found) {}

    Assignment sync(Report report);

    void found(Finding finding);

    void commit(StreamBatch batch) throws IOException;
}
