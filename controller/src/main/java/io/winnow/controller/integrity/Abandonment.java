package io.winnow.controller.integrity;

import io.winnow.cluster.wire.ValidDocIds;
import io.winnow.controller.rows.ValidCounts;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.DamageSteps;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Damage;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives up a segment of which no sound copy is left, so that its partition can go on. */
public record Abandonment(Repairs repairs, ValidCounts counts) {
    private static final Logger LOG = LoggerFactory.getLogger(Abandonment.class);

    /** Asking again gives the same loss. */
    public Damage.Loss abandon(TableLog log, List<TableState> tables, String name) throws IOException {
        for (TableState table : tables) {
            Optional<Segment> segment = Stream.concat(table.damaged().stream(), table.allNeeded().stream())
                    .filter(each -> each.name().equals(name))
                    .findFirst();
            if (segment.isPresent()) {
                return abandon(log, table, segment.get());
            }
        }
        return tables.stream()
                .flatMap(table -> table.upkeep().damage().losses().stream())
                .filter(loss -> loss.segment().equals(name))
                .reduce((older, newer) -> newer)
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.NOT_FOUND,
                        "The table needs no segment " + name + ". Its status names those that are damaged."));
    }

    private Damage.Loss abandon(TableLog log, TableState table, Segment segment) throws IOException {
        TableRef ref = TableRef.of(table);
        Repairs.Outcome outcome = repairs.restore(log, ref, segment);
        if (outcome.isUsable()) {
            throw new WinnowException(
                    ErrorCode.COMMIT_REFUSED,
                    "Segment " + segment.name()
                            + " has a sound copy, so nothing was given up. To remove it, delete it.");
        }
        if (outcome == Repairs.Outcome.UNANSWERED) {
            throw new WinnowException(
                    ErrorCode.NOT_READY,
                    "A server that may have a copy of " + segment.name()
                            + " gave no answer. Start all, and try again.");
        }
        List<String> absent = repairs.servers().absentServers();
        if (!absent.isEmpty()) {
            throw new WinnowException(
                    ErrorCode.IN_USE,
                    "%s may have a copy of %s. Start each, or drop one that is gone for good with DELETE /instances/{id}."
                            .formatted(String.join(" and ", absent), segment.name()));
        }
        List<Change> changes = log.commit(new DamageSteps(ref, segment).abandon(validRows(log, table, segment)))
                .changes();
        Damage.Loss loss = ((Change.Abandon) changes.get(changes.size() - 1)).loss();
        LOG.warn("Abandoned a segment of {}: {}", table.name(), loss);
        return loss;
    }

    /** The question also has a server store its snapshot, so that the rows which this segment superseded stay invalid. */
    private @Nullable Long validRows(TableLog log, TableState table, Segment segment) {
        if (!table.isUpsert()) {
            return segment.rows();
        }
        ValidDocIds.Counts known = counts.fetch(new ValidCounts.Question(
                        TableRef.of(table),
                        table.segmentsOf(segment.partition()),
                        ValidDocIds.Type.SNAPSHOT,
                        log.state().version(),
                        ValidCounts.DEFAULT_BATCH_SIZE))
                .counts()
                .get(segment.name());
        if (!table.has(segment.name(), segment.version())) {
            return 0L;
        }
        return known == null ? null : known.totalValidDocs();
    }
}
