package io.winnow.controller.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.files.FilePaths;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.files.FileSource;
import io.winnow.controller.files.FormFile;
import io.winnow.controller.files.InputFiles;
import io.winnow.controller.rows.Appender;
import io.winnow.ingest.FileTypes;
import io.winnow.ingest.RowInput;
import io.winnow.ingest.read.Refusals;
import io.winnow.table.config.ConfigJson;
import io.winnow.table.config.FileKeys;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pinot's two routes for one file. Each is an append. */
@Path("/")
@Tag(name = "Rows")
@Produces(MediaType.APPLICATION_JSON)
public final class IngestResource {
    private static final String TABLE = "tableNameWithType";
    private static final String CONFIG = "batchConfigMapStr";
    private static final String SOURCE = "sourceURIStr";

    private final Leadership leadership;
    private final RowBodies bodies;
    private final Appender appender;
    private final InputFiles files;

    public record Ingested(String status, @JsonUnwrapped Appender.Appended appended) {}

    public IngestResource(Leadership leadership, RowBodies bodies, Appender appender, InputFiles files) {
        this.leadership = leadership;
        this.bodies = bodies;
        this.appender = appender;
        this.files = files;
    }

    @Operation(
            summary = "Append the rows of one file",
            description = "The file is a form's only part. Any other body is read as appended rows are.")
    @POST
    @Path("ingestFromFile")
    public Ingested fromFile(
            @QueryParam(TABLE) @Nullable String table,
            @QueryParam(CONFIG) @Nullable String config,
            @HeaderParam("Idempotency-Key") @Nullable String idempotencyKey,
            @Context HttpHeaders headers,
            InputStream body)
            throws IOException {
        String name = Requests.required(TABLE, table);
        FileSource source = source(config);
        MediaType type = headers.getMediaType();
        if (type == null || !type.getType().equalsIgnoreCase("multipart")) {
            String contentType = source.contentType().orElse(headers.getHeaderString(HttpHeaders.CONTENT_TYPE));
            return append(name, input(source, body, contentType, Map.of()), idempotencyKey);
        }
        FormFile file = FormFile.of(type, body);
        return append(name, input(source, file.content(), typeOf(source, file.name()), Map.of()), idempotencyKey);
    }

    @Operation(
            summary = "Append the rows of a file that the controller can read",
            description = "It must be below one of controller.ingestion.roots.")
    @POST
    @Path("ingestFromURI")
    public Ingested fromUri(
            @QueryParam(TABLE) @Nullable String table,
            @QueryParam(CONFIG) @Nullable String config,
            @QueryParam(SOURCE) @Nullable String location,
            @HeaderParam("Idempotency-Key") @Nullable String idempotencyKey)
            throws IOException {
        String name = Requests.required(TABLE, table);
        FileSource source = source(config);
        String uri = files.admit(Requests.required(SOURCE, location));
        try (InputStream content = files.open(uri, bodies.maxBytes())) {
            String contentType = typeOf(source, FilePaths.plain(uri));
            return append(name, input(source, content, contentType, FilePaths.hiveColumns(uri)), idempotencyKey);
        }
    }

    private RowInput input(
            FileSource source, InputStream content, @Nullable String contentType, Map<String, String> pathColumns) {
        return new RowInput(
                content, contentType, FileKeys.readOptions(source.readerKeys()), pathColumns, bodies.maxBytes());
    }

    private Ingested append(String table, RowInput input, @Nullable String idempotencyKey) throws IOException {
        Appender.Appended appended =
                appender.append(leadership.catalog().log(table), table, null, new Appender.Body(input, idempotencyKey));
        String segments = appended.segments().isEmpty()
                ? ", with no rows"
                : " as segment: " + String.join(", ", appended.segments());
        return new Ingested("Successfully ingested file into table: " + table + segments, appended);
    }

    private static String typeOf(FileSource source, String fileName) {
        return source.contentTypeOf(fileName)
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.UNSUPPORTED_FORMAT,
                        "The name %s gives no format. Set inputFormat in %s, or end it in %s."
                                .formatted(Refusals.quote(fileName), CONFIG, FileTypes.ENDINGS)));
    }

    /** An answer has no place to list an unknown key, so that is refused. */
    private static FileSource source(@Nullable String config) {
        Map<String, String> map =
                config == null || config.isBlank() ? Map.of() : Requests.textMap(json(config), CONFIG);
        for (String key : map.keySet()) {
            if (!key.equals(FileKeys.FORMAT.key())
                    && !key.startsWith(FileKeys.READER_PREFIX)
                    && FileKeys.whyIgnored(key).isEmpty()) {
                throw new WinnowException(
                        ErrorCode.INVALID_REQUEST,
                        "%s has no key %s. Use %s and %s."
                                .formatted(CONFIG, Refusals.quote(key), FileKeys.FORMAT.key(), FileKeys.READER.key()));
            }
        }
        try {
            return FileSource.parse(map);
        } catch (IllegalArgumentException e) {
            throw new WinnowException(ErrorCode.INVALID_REQUEST, CONFIG + ": " + e.getMessage(), e);
        }
    }

    /** curl expands bare braces into one request for each key, so taking what is left of them would load a file twice. */
    private static JsonNode json(String config) {
        try {
            return ConfigJson.read(config.getBytes(UTF_8), ErrorCode.INVALID_REQUEST);
        } catch (WinnowException e) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST,
                    CONFIG + " must be URL-encoded JSON, such as %7B%22inputFormat%22:%22csv%22%7D. " + e.getMessage(),
                    e);
        }
    }
}
