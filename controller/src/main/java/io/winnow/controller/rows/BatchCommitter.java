package io.winnow.controller.rows;

import io.winnow.ingest.StagedSegment;
import io.winnow.table.commit.AppendRows;
import io.winnow.table.commit.Decision;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Committed;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one way by which staged rows enter a table, whether from a request, a topic or a file. */
public record BatchCommitter(DeepStore store, AppendGate gate) {
    /**
     * @param began a state that the caller has pinned
     * @param table the table in that state, for which the rows were staged
     * @param folder scratch space
     * @param decision what is committed, given the append: the append itself, or more changes together with it
     */
    public record Batch(
            LogState began,
            TableState table,
            List<StagedSegment> segments,
            Path folder,
            List<AppendRows.Cursor> cursors,
            AppendRows.@Nullable Idempotency idempotency,
            Function<AppendRows, Decision> decision) {}

    /** A rescale may be announced or made while rows are staged. They are then divided anew, and the client notices nothing. */
    public Committed commit(TableLog log, Batch batch) throws IOException {
        BatchStore files = new BatchStore(store, batch.began(), batch.table(), batch.folder());
        TableState table = batch.table();
        while (true) {
            Decision append = batch.decision()
                    .apply(new AppendRows(
                            TableRef.of(table),
                            files.store(batch.segments(), table),
                            batch.cursors(),
                            batch.idempotency()));
            try {
                return gate.pass(log, () -> log.commit(append));
            } catch (WinnowException e) {
                TableState latest = e.code() == ErrorCode.COMMIT_REFUSED
                        ? log.state().tables().get(table.name().type())
                        : null;
                if (latest == null
                        || !latest.continues(table)
                        || (latest.epoch() == table.epoch()
                                && Objects.equals(
                                        latest.upkeep().rescale(),
                                        table.upkeep().rescale()))) {
                    throw e;
                }
                table = latest;
            }
        }
    }
}
