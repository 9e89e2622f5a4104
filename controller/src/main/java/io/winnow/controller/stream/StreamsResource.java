package io.winnow.controller.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.controller.api.Requests;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.integrity.DamageView;
import io.winnow.stream.TopicException;
import io.winnow.table.commit.StreamSteps;
import io.winnow.table.config.StreamConfig.StartingPoint;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import io.winnow.table.log.Committed;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.StreamState;
import io.winnow.table.state.TableState;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Path("/tables")
@Tag(name = "Streams")
@Produces(MediaType.APPLICATION_JSON)
public final class StreamsResource {
    private static final int MAX_COMMENT_LENGTH = 1_000;

    private final Leadership leadership;
    private final Streams streams;

    private enum ConsumeFrom {
        LASTCONSUMED,
        SMALLEST,
        LARGEST,
        AVAILABLE
    }

    /** @param stream only in the answer to a resume */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record PauseStatus(
            boolean pauseFlag,
            List<String> consumingSegments,
            @Nullable String reasonCode,
            String comment,
            @Nullable String timestamp,
            Opening.@Nullable Start stream) {

        static PauseStatus of(StreamTable table, Opening.@Nullable Start start) {
            StreamState.Pause pause = table.stream().pause();
            if (pause == null) {
                List<String> segments = table.offsets().keySet().stream()
                        .map(table::consumingSegment)
                        .toList();
                return new PauseStatus(false, segments, null, "The table is consuming.", null, start);
            }
            return new PauseStatus(
                    true,
                    List.of(),
                    "ADMINISTRATIVE",
                    requireNonNullElse(pause.comment(), "The table is paused."),
                    pause.at().toString(),
                    start);
        }
    }

    record Forced(String forceCommitStatus, String jobMetaZKWriteStatus, String forceCommitJobId) {}

    /** @param segmentsForceCommitted a JSON array inside a string, as in Pinot */
    record ForcedStatus(
            String jobId,
            String jobType,
            String tableName,
            String submissionTimeMs,
            String segmentsForceCommitted,
            List<String> segmentsYetToBeCommitted,
            int numberOfSegmentsYetToBeCommitted) {}

    public StreamsResource(Leadership leadership, Streams streams) {
        this.leadership = leadership;
        this.streams = streams;
    }

    @Operation(
            summary = "Get a table's ingestion status, and its damaged segments",
            description = "For a stream: each partition's offset, lag and server, and any problem with its next step.")
    @GET
    @Path("{name}/status")
    public StreamView.TableStatus status(@PathParam("name") String name, @QueryParam("type") @Nullable String type) {
        LogState state = log(name).state();
        List<TableState> tables = Tables.all(state, name, Requests.type(type));
        return StreamTable.among(state, tables)
                .map(table -> streams.current(table).status())
                .orElse(new StreamView.TableStatus(StreamView.IngestionStatus.HEALTHY, null))
                .with(DamageView.of(tables));
    }

    @Operation(summary = "Get each topic partition's offset and lag, in Pinot's shape")
    @GET
    @Path("{name}/consumingSegmentsInfo")
    public StreamView.ConsumingSegments consumingSegments(@PathParam("name") String name) {
        return streams.current(StreamTable.named(log(name).state(), name)).consumingSegments();
    }

    @Operation(summary = "Stop consuming", description = "No message is committed after the answer, and none is lost.")
    @POST
    @Path("{name}/pauseConsumption")
    public PauseStatus pause(@PathParam("name") String name, @QueryParam("comment") @Nullable String comment) {
        if (comment != null && comment.length() > MAX_COMMENT_LENGTH) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST, "A comment has at most " + MAX_COMMENT_LENGTH + " characters.");
        }
        TableLog log = log(name);
        Committed paused =
                log.commit((state, now) -> steps(state, name).pause(comment).decide(state, now));
        return PauseStatus.of(StreamTable.named(paused.state(), name), null);
    }

    @Operation(
            summary = "Go on consuming",
            description = "consumeFrom is lastConsumed, smallest, largest, or available to step over deleted messages.")
    @POST
    @Path("{name}/resumeConsumption")
    public PauseStatus resume(@PathParam("name") String name, @QueryParam("consumeFrom") @Nullable String from) {
        StartingPoint point =
                switch (Params.choice("consumeFrom", from, ConsumeFrom.class).orElse(ConsumeFrom.LASTCONSUMED)) {
                    case LASTCONSUMED -> null;
                    case SMALLEST -> StartingPoint.SMALLEST;
                    case LARGEST -> StartingPoint.LARGEST;
                    case AVAILABLE -> StartingPoint.AVAILABLE;
                };
        TableLog log = log(name);
        Committed resumed =
                log.commit((state, now) -> steps(state, name).resume(point).decide(state, now));
        Opening.Start start = streams.settle(log, StreamTable.named(resumed.state(), name));
        return PauseStatus.of(StreamTable.named(log.state(), name), start);
    }

    @Operation(summary = "Get whether a table is paused")
    @GET
    @Path("{name}/pauseStatus")
    public PauseStatus pauseStatus(@PathParam("name") String name) {
        return PauseStatus.of(StreamTable.named(log(name).state(), name), null);
    }

    @Operation(
            summary = "Commit all that the topic holds now",
            description = "The consumers do not wait for their interval. The job's status tells when they are done.")
    @POST
    @Path("{name}/forceCommit")
    public Forced forceCommit(
            @PathParam("name") String name,
            @QueryParam("partitions") @Nullable String partitions,
            @QueryParam("segments") @Nullable String segments) {
        TableLog log = log(name);
        StreamTable table = StreamTable.named(log.state(), name);
        if (table.stream().pause() != null) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST,
                    "%s is paused. POST /tables/%1$s/resumeConsumption first.".formatted(name));
        }
        Map<Integer, Long> through;
        try {
            through = streams.ends(table);
        } catch (TopicException e) {
            throw new WinnowException(ErrorCode.NOT_READY, e.problem().message(), e);
        }
        if (partitions != null || segments != null) {
            Set<Integer> chosen = new HashSet<>();
            Params.list(partitions).forEach(given -> chosen.add(among(through.keySet(), String::valueOf, given)));
            Params.list(segments).forEach(given -> chosen.add(among(through.keySet(), table::consumingSegment, given)));
            if (!chosen.isEmpty()) {
                through.keySet().retainAll(chosen);
            }
        }
        String id = UUID.randomUUID().toString();
        log.commit(StreamSteps.force(table.claim(), id, through));
        return new Forced("SUCCESS", "SUCCESS", id);
    }

    private static int among(Set<Integer> partitions, Function<Integer, String> naming, String given) {
        return partitions.stream()
                .filter(partition -> naming.apply(partition).equals(given))
                .findFirst()
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.INVALID_REQUEST,
                        "The topic has no %s. Name some from %s to %s."
                                .formatted(given, naming.apply(0), naming.apply(partitions.size() - 1))));
    }

    @Operation(summary = "Get the progress of a forced commit", description = "A table remembers its last 20.")
    @GET
    @Path("forceCommitStatus/{jobId}")
    public ForcedStatus forceCommitStatus(@PathParam("jobId") String jobId) {
        return leadership.catalog().states().stream()
                .flatMap(state -> StreamTable.in(state).stream())
                .flatMap(table -> table.stream().forced().stream()
                        .filter(request -> request.id().equals(jobId))
                        .map(request -> progress(table, request)))
                .findFirst()
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.NOT_FOUND,
                        "There is no forced commit " + jobId + ". A table remembers only its latest ones."));
    }

    private static ForcedStatus progress(StreamTable table, StreamState.ForcedCommit request) {
        Function<Map<Integer, Long>, List<String>> names = offsets ->
                offsets.keySet().stream().map(table::consumingSegment).toList();
        List<String> awaited = names.apply(request.awaited(table.offsets()));
        return new ForcedStatus(
                request.id(),
                "FORCE_COMMIT",
                table.name().toString(),
                Long.toString(request.at().toEpochMilli()),
                new String(Json.bytes(names.apply(request.through())), UTF_8),
                awaited,
                awaited.size());
    }

    private static StreamSteps steps(LogState state, String name) {
        return new StreamSteps(StreamTable.named(state, name).claim().table());
    }

    private TableLog log(String name) {
        return leadership.catalog().log(name);
    }
}
