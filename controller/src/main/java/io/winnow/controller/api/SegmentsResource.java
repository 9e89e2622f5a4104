package io.winnow.controller.api;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.integrity.Repairs;
import io.winnow.controller.integrity.StoredFiles;
import io.winnow.ingest.RowFormat;
import io.winnow.spi.data.TableType;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.commit.DropSegments;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Pin;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Path("/segments/{name}")
@Tag(name = "Segments")
@Produces(MediaType.APPLICATION_JSON)
public final class SegmentsResource {
    private final Leadership leadership;
    private final DeepStore store;
    private final Repairs repairs;

    public SegmentsResource(Leadership leadership, Repairs repairs) {
        this.leadership = leadership;
        this.store = repairs.store();
        this.repairs = repairs;
    }

    /** Replaced segments are never listed, so {@code excludeReplacedSegments} has nothing to do. */
    @Operation(summary = "List a table's segments in commit order")
    @GET
    public List<Map<TableType, List<String>>> list(
            @PathParam("name") String name,
            @QueryParam("type") @Nullable String type,
            @QueryParam("startTimestamp") @Nullable String start,
            @QueryParam("endTimestamp") @Nullable String end,
            @QueryParam("excludeOverlapping") @Nullable String excludeOverlapping) {
        Window window = new Window(
                Params.number("startTimestamp", start, Long.MIN_VALUE, Long.MAX_VALUE)
                        .orElse(Long.MIN_VALUE),
                Params.number("endTimestamp", end, Long.MIN_VALUE, Long.MAX_VALUE)
                        .orElse(Long.MAX_VALUE),
                Params.flag("excludeOverlapping", excludeOverlapping));
        return Tables.all(leadership.catalog().log(name).state(), name, Requests.type(type)).stream()
                .map(table -> Map.of(
                        table.name().type(),
                        Segment.names(table.segmentsInOrder().stream()
                                .filter(window::admits)
                                .toList())))
                .toList();
    }

    @Operation(summary = "Download a segment's Parquet file")
    @GET
    @Path("{segment}")
    @Produces(MediaType.WILDCARD)
    public Response download(
            @PathParam("name") String name,
            @PathParam("segment") String segmentName,
            @QueryParam("type") @Nullable String type)
            throws IOException {
        TableLog log = leadership.catalog().log(name);
        try (Pin pin = log.pin()) {
            TableState table = Tables.holding(pin.state(), name, Requests.type(type), segmentName);
            Segment segment = table.segment(segmentName).segment();
            if (!repairs.restore(log, TableRef.of(table), segment).isUsable()) {
                throw new WinnowException(ErrorCode.DAMAGED_STORE, Repairs.nextStep(table.name(), segment));
            }
            return Response.ok(StoredFiles.open(store, segment.file()), RowFormat.PARQUET.contentType())
                    .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=" + segment.name() + ".parquet")
                    .build();
        }
    }

    @Operation(summary = "Get a segment's metadata, under Pinot's keys")
    @GET
    @Path("{segment}/metadata")
    public Map<String, String> metadata(
            @PathParam("name") String name,
            @PathParam("segment") String segmentName,
            @QueryParam("type") @Nullable String type) {
        LogState state = leadership.catalog().log(name).state();
        TableState table = Tables.holding(state, name, Requests.type(type), segmentName);
        Segment segment = table.segment(segmentName).annotated();
        return SegmentMetadata.of(segment, table.config(), state.tableSchema(), store.uri(segment.file()));
    }

    @Operation(summary = "Drop a segment and its rows", description = "Older rows of their keys do not come back.")
    @DELETE
    @Path("{segment}")
    public Status delete(
            @PathParam("name") String name,
            @PathParam("segment") String segment,
            @QueryParam("type") @Nullable String type,
            @QueryParam("retention") @Nullable String retention) {
        TableLog log = leadership.catalog().log(name);
        TableRef table = TableRef.of(Tables.holding(log.state(), name, Requests.type(type), segment));
        log.commit(DropSegments.onRequest(table, List.of(segment), Requests.retention(retention)));
        return new Status("Segment deleted");
    }

    /** With no {@code segments} it deletes them all, which is why the type must be given. */
    @Operation(summary = "Drop the named segments, or all if none is named")
    @DELETE
    public Status deleteMany(
            @PathParam("name") String name,
            @QueryParam("type") @Nullable String typeText,
            @QueryParam("segments") List<String> segments,
            @QueryParam("retention") @Nullable String retention) {
        TableType type = Requests.type(typeText);
        if (type == null) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST, "The parameter type is missing. Add type=OFFLINE or type=REALTIME.");
        }
        TableLog log = leadership.catalog().log(name);
        TableRef table = TableRef.of(Tables.one(log.state(), name, type));
        log.commit(DropSegments.onRequest(table, segments, Requests.retention(retention)));
        return new Status((segments.isEmpty() ? "All segments" : "Segments " + segments) + " of table " + table.name()
                + " deleted");
    }

    /** Epoch milliseconds from the start up to, but not including, the end. A segment without times is in every window. */
    private record Window(long start, long end, boolean whollyInside) {
        boolean admits(Segment segment) {
            TimeRange range = segment.timeRange();
            if (range == null) {
                return true;
            }
            long first = range.start().toEpochMilli();
            long last = range.end().toEpochMilli();
            return whollyInside ? first >= start && last < end : last >= start && first < end;
        }
    }
}
