package io.winnow.controller.rows;

import io.winnow.cluster.http.HttpService;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.ingest.StagedSegment;
import io.winnow.table.commit.AppendRows;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.Decision;
import io.winnow.table.config.UpsertRules;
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
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one way by which staged rows enter a table, whether from a request, a topic or a file. */
public final class BatchCommitter {
    private static final Duration WAIT_FOR_TURN = Duration.ofMinutes(1);

    /**
     * Each holds an HTTP thread. The append whose turn it is needs free ones, since its server calls back for the log and
     * for segments.
     */
    private static final int MAX_WAITING = HttpService.MAX_WORKERS / 2;

    private final DeepStore store;
    private final AppendGate gate;
    private final ServerClient servers;
    private final WriteTurns turns = new WriteTurns(WAIT_FOR_TURN, MAX_WAITING);

    public BatchCommitter(DeepStore store, AppendGate gate, ServerClient servers) {
        this.store = store;
        this.gate = gate;
        this.servers = servers;
    }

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
            Function<AppendRows, Decision> decision) {

        /** The decision for this append, refused if the table has changed its mode by then. */
        Decision deciding(AppendRows append) {
            Decision unchecked = decision.apply(append);
            return (state, now) -> {
                List<Change> changes = unchecked.decide(state, now);
                if (!changes.isEmpty()) {
                    checkMode(state.table(table.name().type()));
                }
                return changes;
            };
        }

        /** Rows that were staged as whole ones have their defaults already, so they cannot pass for partial ones. */
        void checkMode(TableState latest) {
            if (latest.config().isPartial() != table.config().isPartial()) {
                throw new WinnowException(
                        ErrorCode.COMMIT_REFUSED,
                        "The upsertConfig.mode of " + table.name()
                                + " changed while the rows were read. Nothing was committed. Send them again.");
            }
        }
    }

    /**
     * Commits all rows or none. If the table's rules call for it, they are first resolved against the rows that hold
     * their keys, so fewer may be stored than were staged.
     *
     * @throws WinnowException {@code INVALID_ROW} or {@code TOO_LARGE} if a row cannot be resolved
     */
    public Committed commit(TableLog log, Batch batch) throws IOException {
        return needsResolving(batch)
                ? new ResolvedAppend(store, gate, servers, log, batch, null).commit(turns)
                : commitAsStaged(log, batch);
    }

    /**
     * For a source that would send the same rows for ever: those that cannot be resolved are left out.
     *
     * @param setAside what is committed, given the batch's decision and those rows. It is called for each try.
     */
    public Committed commitResolvable(TableLog log, Batch batch, BiFunction<Decision, Unresolved, Decision> setAside)
            throws IOException {
        return needsResolving(batch)
                ? new ResolvedAppend(store, gate, servers, log, batch, setAside).commit(turns)
                : commitAsStaged(log, batch);
    }

    private static boolean needsResolving(Batch batch) {
        UpsertRules rules = batch.table().config().upsert();
        return rules != null && rules.readsBeforeWriting();
    }

    /** A rescale may be announced or made while rows are staged. They are then divided anew, and the client notices nothing. */
    private Committed commitAsStaged(TableLog log, Batch batch) throws IOException {
        BatchStore files = new BatchStore(store, batch.began(), batch.table(), batch.folder());
        TableState table = batch.table();
        while (true) {
            Decision append = batch.deciding(new AppendRows(
                    TableRef.of(table), files.store(batch.segments(), table), batch.cursors(), batch.idempotency()));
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
