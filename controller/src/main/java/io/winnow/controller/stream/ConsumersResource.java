package io.winnow.controller.stream;

import io.winnow.cluster.Scratch;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.rows.BatchCommitter;
import io.winnow.controller.rows.Unresolved;
import io.winnow.stream.Ledger;
import io.winnow.stream.RejectedMessage;
import io.winnow.stream.StreamBatch;
import io.winnow.table.commit.StreamSteps;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Pin;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Rejections;
import io.winnow.table.state.StreamClaim;
import io.winnow.table.state.StreamState;
import io.winnow.table.store.DeepStore;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The other end of the servers' {@link Ledger}. These routes are not public, and may change with any release. */
@Path("/internal/streams")
@Produces(MediaType.APPLICATION_JSON)
public final class ConsumersResource {
    private final Leadership leadership;
    private final Streams streams;
    private final BatchCommitter committer;
    private final DeepStore store;
    private final java.nio.file.Path scratch;

    public ConsumersResource(
            Leadership leadership,
            Streams streams,
            BatchCommitter committer,
            DeepStore store,
            java.nio.file.Path scratch) {
        this.leadership = leadership;
        this.streams = streams;
        this.committer = committer;
        this.store = store;
        this.scratch = scratch;
    }

    @POST
    @Path("sync")
    public Ledger.Assignment sync(Ledger.Report report) {
        Ledger.Assignment assignment = Ledger.Assignment.of(log(report.table()).state(), report);
        streams.reports().note(report);
        return assignment;
    }

    @POST
    @Path("found")
    public void found(Ledger.Finding finding) {
        log(finding.claim().table().name()).commit(StreamSteps.found(finding.claim(), finding.found()));
        streams.partitionsChanged();
    }

    @POST
    @Path("commit")
    public void commit(InputStream archive) throws IOException {
        try (Scratch folder = Scratch.under(scratch)) {
            StreamBatch batch = StreamBatch.read(archive, folder.path());
            StreamClaim claim = batch.claim();
            TableLog log = log(claim.table().name());
            try (Pin pin = log.pin()) {
                LogState began = pin.state();
                // The rows were staged for the claim's schema, and are about to be stored under this state's.
                StreamState stream = StreamSteps.held(began, claim);
                Rejections.File rejected = keep(began, batch.rejected());
                committer.commitResolvable(
                        log,
                        new BatchCommitter.Batch(
                                began,
                                began.table(claim.table().name().type()),
                                batch.segments(),
                                folder.path(),
                                batch.cursors(),
                                null,
                                append -> StreamSteps.rejecting(StreamSteps.batch(claim, append), rejected)),
                        (decision, unresolved) ->
                                StreamSteps.rejecting(decision, keep(began, describe(unresolved, stream, batch))));
            }
        }
    }

    /** By now a row no longer knows its message, so the batch's offsets have to do. */
    private static List<RejectedMessage> describe(Unresolved unresolved, StreamState stream, StreamBatch batch) {
        List<String> reasons = new ArrayList<>(unresolved.reasons());
        if (unresolved.rows() > reasons.size()) {
            reasons.add((unresolved.rows() - reasons.size()) + " more rows could not be merged with their keys' rows.");
        }
        String read = batch.cursors().stream()
                .map(cursor -> "%s from %s to before %s".formatted(cursor.source(), cursor.from(), cursor.to()))
                .collect(Collectors.joining(", ", " The batch was ", "."));
        return reasons.stream()
                .map(reason -> new RejectedMessage(stream.topic(), null, null, null, null, null, reason + read))
                .toList();
    }

    private Rejections.@Nullable File keep(LogState began, List<RejectedMessage> messages) {
        if (messages.isEmpty()) {
            return null;
        }
        String key = began.layout().rejected(began.version(), UUID.randomUUID().toString());
        byte[] content = RejectedMessage.FORMAT.encode(messages.toArray(RejectedMessage[]::new));
        try {
            store.putAndReadBack(key, content);
        } catch (IOException e) {
            throw new WinnowException(ErrorCode.NOT_READY, "Cannot write to the deep store: " + e + ".", e);
        }
        return new Rejections.File(key, messages.size(), content.length, streams.now());
    }

    private TableLog log(TableName table) {
        return leadership.catalog().log(table.toString());
    }
}
