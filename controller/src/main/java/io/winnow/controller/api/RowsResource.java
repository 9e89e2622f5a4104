package io.winnow.controller.api;

import static io.swagger.v3.oas.annotations.enums.ParameterIn.QUERY;
import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.Patience;
import io.winnow.cluster.http.Params;
import io.winnow.cluster.wire.ValidDocIds;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.rows.Appender;
import io.winnow.controller.rows.PinnedRead;
import io.winnow.controller.rows.Reads;
import io.winnow.controller.rows.ValidCounts;
import io.winnow.ingest.RowEncoder;
import io.winnow.ingest.RowFormat;
import io.winnow.ingest.RowInput;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import jakarta.inject.Provider;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import org.glassfish.grizzly.http.server.Request;
import org.glassfish.jersey.server.CloseableService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

@Path("/tables")
@Tag(name = "Rows")
public final class RowsResource {
    /** The version of the table that an export shows. */
    public static final String VERSION_HEADER = "Winnow-Version";

    private static final Logger LOG = LoggerFactory.getLogger(RowsResource.class);
    private static final Patience FOR_COUNTS = new Patience(Duration.ofSeconds(10));

    private final Leadership leadership;
    private final RowBodies bodies;
    private final Appender appender;
    private final Reads reads;
    private final ValidCounts counts;

    public record FileList(long version, List<PinnedRead.ListedFile> files) {}

    public RowsResource(Leadership leadership, RowBodies bodies, Appender appender, Reads reads, ValidCounts counts) {
        this.leadership = leadership;
        this.bodies = bodies;
        this.appender = appender;
        this.reads = reads;
        this.counts = counts;
    }

    @Operation(
            summary = "Append rows",
            description = "All of them or none. The answer comes once they are durable."
                    + " The body may be gzipped. The manual's page on row formats has more options for CSV.")
    @Parameter(
            in = QUERY,
            name = "charset",
            description = "The encoding of text that has no byte-order mark",
            schema = @Schema(type = "string"))
    @Parameter(
            in = QUERY,
            name = "dateOrder",
            description = "DMY, MDY or YMD, for dates such as 03/04/2024",
            schema = @Schema(type = "string"))
    @Parameter(
            in = QUERY,
            name = "dateFormat",
            description = "A Joda pattern, epochSeconds, epochMillis, epochMicros, epochNanos or excel",
            schema = @Schema(type = "string"))
    @Parameter(
            in = QUERY,
            name = "timeZone",
            description = "The zone of times that name none",
            schema = @Schema(type = "string"))
    @Parameter(
            in = QUERY,
            name = "decimalMark",
            description = "point or comma, for numbers such as 1,234",
            schema = @Schema(type = "string"))
    @Parameter(
            in = QUERY,
            name = "nullStringValue",
            description = "A CSV cell that stands for null",
            schema = @Schema(type = "string"))
    @Parameter(
            in = QUERY,
            name = "delimiter",
            description = "The character between CSV cells",
            schema = @Schema(type = "string"))
    @Parameter(
            in = QUERY,
            name = "header",
            description = "The columns of CSV that has no header",
            schema = @Schema(type = "string"))
    @POST
    @Path("{name}/rows")
    @Produces(MediaType.APPLICATION_JSON)
    public Appender.Appended append(
            @PathParam("name") String name,
            @QueryParam("type") @Nullable String type,
            @HeaderParam(HttpHeaders.CONTENT_TYPE) @Nullable String contentType,
            @HeaderParam("Idempotency-Key") @Nullable String idempotencyKey,
            @Context HttpHeaders headers,
            @Context UriInfo uri,
            InputStream body)
            throws IOException {
        RowInput input = bodies.of(body, contentType, headers, uri, parameter -> !parameter.equals("type"));
        return appender.append(
                leadership.catalog().log(name), name, Requests.type(type), new Appender.Body(input, idempotencyKey));
    }

    @Operation(
            summary = "Export the visible rows",
            description = "The Winnow-Version header gives the version. A failure midway breaks the connection.")
    @GET
    @Path("{name}/rows")
    public Response export(
            @PathParam("name") String name,
            @QueryParam("type") @Nullable String type,
            @QueryParam("format") @DefaultValue("jsonl") String formatName,
            @QueryParam("spreadsheetSafe") @Nullable String spreadsheetSafe,
            @Context CloseableService afterResponse,
            @Context Provider<Request> request) {
        RowFormat format = RowFormat.ofName(formatName);
        RowEncoder.Factory encoder = RowEncoder.of(format, Params.flag("spreadsheetSafe", spreadsheetSafe));
        PinnedRead read = reads.open(leadership.catalog().log(name), name, Requests.type(type));
        afterResponse.add(read::close);
        Request exchange = request.get();
        StreamingOutput rows = out -> {
            try {
                read.export(encoder, out);
            } catch (IOException | RuntimeException e) {
                if (!exchange.getResponse().isCommitted()) {
                    throw e;
                }
                // The status has gone out. Only a broken connection tells the client that the rows are not all there.
                LOG.warn("An export of {} was cut off: {}", name, e.getMessage());
                exchange.getContext().getConnection().terminateSilently();
            }
        };
        return Response.ok(rows, format.contentType())
                .header(VERSION_HEADER, read.version())
                .build();
    }

    @Operation(summary = "List the files of the latest version, for another engine to read")
    @GET
    @Path("{name}/files")
    @Produces(MediaType.APPLICATION_JSON)
    public FileList files(@PathParam("name") String name, @QueryParam("type") @Nullable String type) {
        try (PinnedRead read = reads.open(leadership.catalog().log(name), name, Requests.type(type))) {
            return new FileList(read.version(), read.files());
        }
    }

    @Operation(summary = "Count each segment's valid and invalid rows")
    @GET
    @Path("{name}/validDocIdsMetadata")
    @Produces(MediaType.APPLICATION_JSON)
    public List<ValidDocIds.Counts> validDocIdsMetadata(
            @PathParam("name") String name,
            @QueryParam("type") @Nullable String type,
            @QueryParam("segmentNames") List<String> segmentNames,
            @QueryParam("validDocIdsType") @Nullable String validDocIdsType,
            @QueryParam("serverRequestBatchSize") @Nullable String batchSizeText) {
        ValidDocIds.Type idsType = ValidDocIds.Type.ofParameter(validDocIdsType);
        int batchSize = Params.number("serverRequestBatchSize", batchSizeText, 1, Integer.MAX_VALUE)
                .map(Long::intValue)
                .orElse(ValidCounts.DEFAULT_BATCH_SIZE);
        return FOR_COUNTS.get(() -> {
            LogState state = leadership.catalog().log(name).state();
            TableState table = Tables.one(state, name, Requests.type(type));
            List<Segment> segments = segmentNames.isEmpty()
                    ? table.segmentsInOrder()
                    : segmentNames.stream()
                            .distinct()
                            .map(segment -> table.segment(segment).segment())
                            .toList();
            ValidCounts.Answers answers = counts.fetch(
                    new ValidCounts.Question(TableRef.of(table), segments, idsType, state.version(), batchSize));
            if (answers.counts().size() < segments.size()) {
                throw new WinnowException(
                        ErrorCode.NOT_READY,
                        "Some segments' counts are unknown. " + String.join(" ", answers.problems()) + " Try again.");
            }
            return segments.stream()
                    .map(segment -> requireNonNull(answers.counts().get(segment.name())))
                    .toList();
        });
    }
}
