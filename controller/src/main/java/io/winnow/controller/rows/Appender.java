package io.winnow.controller.rows;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.winnow.cluster.Scratch;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.task.InlineRuns;
import io.winnow.ingest.RowInput;
import io.winnow.ingest.StagedBatch;
import io.winnow.ingest.Stager;
import io.winnow.spi.data.TableType;
import io.winnow.table.commit.AppendRows;
import io.winnow.table.commit.Change;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import io.winnow.table.log.Committed;
import io.winnow.table.log.Pin;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Receipt;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.io.IOException;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a request's body into segments in the deep store, and commits them all or none. */
public record Appender(BatchCommitter committer, Path scratch, Function<TableState, List<InlineRuns.Ran>> inlineRuns) {
    private static final int MAX_KEY_LENGTH = 255;

    /**
     * @param filteredRows left out by the table's filter
     * @param ignoredColumns in the body but not in the schema
     */
    public record Appended(
            long version,
            long rows,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) long filteredRows,
            List<String> segments,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> ignoredColumns,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<InlineRuns.Ran> tasks) {
        Appended(long version, long rows, List<String> segments, StagedBatch batch) {
            this(version, rows, batch.filteredRows(), segments, batch.ignoredColumns(), List.of());
        }
    }

    public record Body(RowInput input, @Nullable String idempotencyKey) {
        public Body {
            if (idempotencyKey != null && (idempotencyKey.isBlank() || idempotencyKey.length() > MAX_KEY_LENGTH)) {
                throw new WinnowException(
                        ErrorCode.INVALID_REQUEST,
                        "An Idempotency-Key has 1 to " + MAX_KEY_LENGTH + " characters, such as a UUID.");
            }
        }
    }

    /** Inline tasks run once the rows are durable and the append's pin and scratch space are free. */
    public Appended append(TableLog log, String tableName, @Nullable TableType type, Body body) throws IOException {
        TableRef table = TableRef.of(Tables.one(log.state(), tableName, type));
        Appended appended = commit(log, tableName, type, body);
        List<InlineRuns.Ran> tasks = log.knownState()
                .flatMap(state -> state.find(table))
                .map(inlineRuns)
                .orElse(List.of());
        return new Appended(
                appended.version(),
                appended.rows(),
                appended.filteredRows(),
                appended.segments(),
                appended.ignoredColumns(),
                tasks);
    }

    private Appended commit(TableLog log, String tableName, @Nullable TableType type, Body body) throws IOException {
        try (Pin pin = log.pin();
                Scratch folder = Scratch.under(scratch)) {
            LogState began = pin.state();
            TableState table = Tables.one(began, tableName, type);
            TableRef ref = TableRef.of(table);
            RowInput input = body.input();
            DigestInputStream digesting = new DigestInputStream(input.content(), sha256());
            if (!input.options().equals(ReadOptions.NONE)) {
                // Other options make other rows of the same bytes.
                digesting.getMessageDigest().update(Json.bytes(input.options()));
            }
            digesting.on(body.idempotencyKey() != null);
            StagedBatch batch =
                    Stager.stage(input.reading(digesting), began.tableSchema(), table.config(), folder.path());
            AppendRows.Idempotency idempotency = body.idempotencyKey() == null
                    ? null
                    : new AppendRows.Idempotency(
                            body.idempotencyKey(),
                            HexFormat.of()
                                    .formatHex(digesting.getMessageDigest().digest()));
            // An empty body under a used key is most likely a retry whose stream was spent, and must not pass for it.
            boolean repeat =
                    idempotency != null && idempotency.receipt(began, ref).isPresent();
            if (batch.segments().isEmpty() && !repeat) {
                return new Appended(began.version(), 0, List.of(), batch);
            }
            Committed committed = committer.commit(
                    log,
                    new BatchCommitter.Batch(
                            began, table, batch.segments(), folder.path(), List.of(), idempotency, append -> append));
            if (idempotency != null) {
                Receipt receipt = idempotency.receipt(committed.state(), ref).orElseThrow();
                return new Appended(receipt.version(), receipt.rows(), receipt.segments(), batch);
            }
            List<Segment> added = ((Change.Append) committed.changes().get(0)).segments();
            long rows = added.stream().mapToLong(Segment::rows).sum();
            return new Appended(committed.state().version(), rows, Segment.names(added), batch);
        }
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
