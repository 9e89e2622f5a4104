package io.winnow.controller.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.rows.Reverter;
import io.winnow.table.commit.ReplaceSteps;
import io.winnow.table.commit.RevertReplacement;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LineageEntry;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

@Path("/segments/{name}")
@Tag(name = "Segments")
public final class LineageResource {
    private static final Logger LOG = LoggerFactory.getLogger(LineageResource.class);
    private static final String ENTRY = "segmentLineageEntryId";
    private static final String FROM = "segmentsFrom";
    private static final String TO = "segmentsTo";

    private final Leadership leadership;
    private final DeepStore store;

    public record Started(String segmentLineageEntryId) {}

    public record Listing(String tableNameWithType, Map<String, Entry> lineageEntries) {}

    /** @param subtask the one that made the swap; absent if a client did */
    public record Entry(
            List<String> segmentsFrom,
            List<String> segmentsTo,
            LineageEntry.State state,
            long timestamp,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String subtask) {}

    public LineageResource(Leadership leadership, DeepStore store) {
        this.leadership = leadership;
        this.store = store;
    }

    @Operation(
            summary = "List the table's swaps of segments, oldest first",
            description = "As in Pinot, the body is empty if there are none.")
    @GET
    @Path("lineage")
    @Produces(MediaType.APPLICATION_JSON)
    public Response lineage(@PathParam("name") String name, @QueryParam("type") @Nullable String type) {
        TableState table = Tables.one(leadership.catalog().log(name).state(), name, Requests.type(type));
        Map<String, Entry> entries = new LinkedHashMap<>();
        for (LineageEntry entry : table.lineage().inOrder()) {
            entries.put(
                    entry.id(),
                    new Entry(
                            entry.from(),
                            entry.outputs(),
                            entry.state(),
                            entry.at().toEpochMilli(),
                            entry.subtask()));
        }
        return Response.ok(entries.isEmpty() ? null : new Listing(table.name().toString(), entries))
                .build();
    }

    @Operation(
            summary = "Begin to replace segments of a table without keys",
            description = "Uploads of segmentsTo stay unseen, and tasks leave segmentsFrom alone, until it is ended.")
    @POST
    @Path("startReplaceSegments")
    @Produces(MediaType.APPLICATION_JSON)
    public Started start(
            @PathParam("name") String name,
            @QueryParam("type") @Nullable String type,
            @QueryParam("forceCleanup") @Nullable String forceCleanup,
            InputStream body)
            throws IOException {
        JsonNode json = Requests.only(Requests.json(body, ErrorCode.INVALID_REQUEST), List.of(FROM, TO, "customMap"));
        ReplaceSteps.Request request = new ReplaceSteps.Request(Requests.texts(json, FROM), Requests.texts(json, TO));
        TableLog log = leadership.catalog().log(name);
        TableRef table = table(log, name, type);
        ReplaceSteps steps = new ReplaceSteps(table);
        String id = UUID.randomUUID().toString();
        LogState state = log.commit(
                        Params.flag("forceCleanup", forceCleanup)
                                ? steps.restart(id, request)
                                : steps.start(id, request))
                .state();
        return new Started(
                request.entryIn(state.table(table.name().type())).orElseThrow().id());
    }

    @Operation(
            summary = "Swap the uploaded segments for the replaced ones, in one commit",
            description = "A body is needed only to leave some of the announced segments out.")
    @POST
    @Path("endReplaceSegments")
    public Response end(
            @PathParam("name") String name,
            @QueryParam("type") @Nullable String type,
            @QueryParam(ENTRY) @Nullable String id,
            @QueryParam("cleanup") @Nullable String cleanup,
            InputStream body)
            throws IOException {
        List<String> only = Requests.texts(Requests.only(Requests.optionalJson(body), List.of(TO, "customMap")), TO);
        TableLog log = leadership.catalog().log(name);
        log.commit(new ReplaceSteps(table(log, name, type))
                .end(Requests.required(ENTRY, id), only, Params.flag("cleanup", cleanup) ? Long.valueOf(0) : null));
        LOG.info("Replacement {} of {} has ended", id, name);
        return Response.ok().build();
    }

    @Operation(
            summary = "Undo a replacement, or a task's rewrite such as a rollup",
            description = "Its inputs come back and its outputs go, in one commit. Other segments stay as they are.")
    @POST
    @Path("revertReplaceSegments")
    public Response revert(
            @PathParam("name") String name,
            @QueryParam("type") @Nullable String type,
            @QueryParam(ENTRY) @Nullable String id,
            @QueryParam("forceRevert") @Nullable String force)
            throws IOException {
        TableLog log = leadership.catalog().log(name);
        new Reverter(store)
                .revert(
                        log,
                        new RevertReplacement(
                                table(log, name, type),
                                Requests.required(ENTRY, id),
                                Params.flag("forceRevert", force)));
        LOG.info("Lineage entry {} of {} is reverted", id, name);
        return Response.ok().build();
    }

    private static TableRef table(TableLog log, String name, @Nullable String type) {
        return TableRef.of(Tables.one(log.state(), name, Requests.type(type)));
    }
}
