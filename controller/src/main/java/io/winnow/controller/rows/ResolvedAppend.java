package io.winnow.controller.rows;

import io.winnow.cluster.Scratch;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.ingest.BatchResolver;
import io.winnow.ingest.StagedSegment;
import io.winnow.table.commit.AppendRows;
import io.winnow.table.commit.Decision;
import io.winnow.table.commit.KeysRead;
import io.winnow.table.commit.StoredSegment;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Committed;
import io.winnow.table.log.Pin;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An append whose rows depend on those that hold their keys: it reads them, resolves, and commits if they still hold.
 *
 * @param setAside null if a row that cannot be resolved fails the batch
 */
record ResolvedAppend(
        DeepStore store,
        AppendGate gate,
        ServerClient servers,
        TableLog log,
        BatchCommitter.Batch batch,
        @Nullable BiFunction<Decision, Unresolved, Decision> setAside) {
    /** Appends take turns and merges do not count, so a try is lost only to a purge, a drop or a change of the table. */
    private static final int MAX_TRIES = 20;

    Committed commit(WriteTurns turns) throws IOException {
        for (int tries = 0; tries < MAX_TRIES; tries++) {
            TableState table = tableIn(log.state());
            WriteTurns.Turn turn = turns.take(TableRef.of(table), partitionsIn(table));
            try (turn;
                    Pin pin = log.pin();
                    Scratch folder = Scratch.under(batch.folder())) {
                Optional<Committed> committed = tryOn(pin.state(), folder.path());
                if (committed.isPresent()) {
                    return committed.get();
                }
            }
        }
        throw new WinnowException(
                ErrorCode.NOT_READY,
                "Rows of %s were removed or overwritten each of the %d times that these were resolved. Nothing was committed. Try again."
                        .formatted(batch.table().name(), MAX_TRIES));
    }

    /** Empty if the table changed under it. */
    private Optional<Committed> tryOn(LogState state, Path folder) throws IOException {
        TableState table = tableIn(state);
        KeysRead read = new KeysRead(TableRef.of(table), partitionsIn(table), state.version());
        AppendRows.Idempotency idempotency = batch.idempotency();
        // A repeat is not resolved: on top of its own effect it might be refused, as by an overflow.
        boolean repeat =
                idempotency != null && idempotency.receipt(state, read.table()).isPresent();
        try {
            Unresolved unresolved = new Unresolved();
            List<StoredSegment> stored = repeat ? List.of() : resolveAndStore(state, table, folder, unresolved);
            Decision append = batch.deciding(new AppendRows(read.table(), stored, batch.cursors(), idempotency));
            Decision guarded = read.guard(setAside == null ? append : setAside.apply(append, unresolved));
            return Optional.of(gate.pass(log, () -> log.commit(guarded)));
        } catch (WinnowException e) {
            if (e.code() == ErrorCode.VERSION_GONE || (e.code() == ErrorCode.COMMIT_REFUSED && isStale(read, table))) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private List<StoredSegment> resolveAndStore(LogState state, TableState table, Path folder, Unresolved unresolved)
            throws IOException {
        BatchResolver resolver = new BatchResolver(state.tableSchema(), table.config(), folder);
        boolean asStaged = table.epoch() == batch.table().epoch()
                && state.tableSchema()
                        .changes()
                        .equals(batch.began().tableSchema().changes());
        List<StagedSegment> staged = asStaged
                ? batch.segments()
                : resolver.restage(batch.segments(), batch.began().tableSchema());
        Consumer<WinnowException> refusals = setAside != null
                ? unresolved::add
                : refusal -> {
                    throw refusal;
                };
        List<StagedSegment> resolved =
                resolver.resolve(staged, new ServerHolders(servers, log, state, TableRef.of(table)), refusals);
        return new BatchStore(store, state, table, folder).store(resolved, table);
    }

    private boolean isStale(KeysRead read, TableState table) {
        LogState latest = log.state();
        return !read.holdsIn(latest)
                || !Objects.equals(
                        tableIn(latest).upkeep().rescale(), table.upkeep().rescale());
    }

    private TableState tableIn(LogState state) {
        TableState staged = batch.table();
        TableState table = state.tables().get(staged.name().type());
        if (table == null || !table.continues(staged)) {
            throw new WinnowException(
                    ErrorCode.COMMIT_REFUSED,
                    "Table " + staged.name()
                            + " was deleted or redefined after this work began. Nothing was committed.");
        }
        batch.checkMode(table);
        return table;
    }

    /** After a rescale the rows may be in any partition. */
    private Set<Integer> partitionsIn(TableState table) {
        return (table.epoch() == batch.table().epoch()
                        ? batch.segments().stream().mapToInt(StagedSegment::partition)
                        : IntStream.range(0, table.config().partitioning().count()))
                .boxed()
                .collect(Collectors.toSet());
    }
}
