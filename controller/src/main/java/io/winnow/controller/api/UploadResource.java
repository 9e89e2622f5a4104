package io.winnow.controller.api;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.rows.Uploader;
import io.winnow.ingest.FileTypes;
import io.winnow.ingest.RowFormat;
import io.winnow.ingest.RowInput;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.log.TableLog;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.glassfish.jersey.media.multipart.BodyPart;
import org.glassfish.jersey.media.multipart.ContentDisposition;
import org.glassfish.jersey.media.multipart.FormDataMultiPart;
import org.jspecify.annotations.Nullable;

/** Pinot has two paths for one upload. */
@Tag(name = "Segments")
@Produces(MediaType.APPLICATION_JSON)
public abstract class UploadResource {
    private final Leadership leadership;
    private final RowBodies bodies;
    private final Uploader uploader;

    @Path("/segments")
    public static final class V1 extends UploadResource {
        public V1(Leadership leadership, RowBodies bodies, Uploader uploader) {
            super(leadership, bodies, uploader);
        }
    }

    @Path("/v2/segments")
    public static final class V2 extends UploadResource {
        public V2(Leadership leadership, RowBodies bodies, Uploader uploader) {
            super(leadership, bodies, uploader);
        }
    }

    private UploadResource(Leadership leadership, RowBodies bodies, Uploader uploader) {
        this.leadership = leadership;
        this.bodies = bodies;
        this.uploader = uploader;
    }

    @Operation(
            summary = "Upload one segment of a table without keys",
            description = "A form's one part is a file in the format that its name ends in, or else Parquet."
                    + " Any other body is read as appended rows are.")
    @POST
    public Uploader.Uploaded upload(
            @BeanParam UploadOptions options,
            @HeaderParam(HttpHeaders.CONTENT_TYPE) @Nullable String contentType,
            @Context HttpHeaders headers,
            @Context UriInfo uri,
            InputStream body)
            throws IOException {
        RowInput input = bodies.of(body, contentType, headers, uri, ReadOptions.names()::contains);
        return commit(options, options.upload(null, input));
    }

    @POST
    @Consumes(MediaType.MULTIPART_FORM_DATA)
    public Uploader.Uploaded uploadFromForm(
            @BeanParam UploadOptions options,
            @Context HttpHeaders headers,
            @Context UriInfo uri,
            FormDataMultiPart form)
            throws IOException {
        BodyPart part = Requests.onlyPart(form, "segment");
        String fileName = Optional.ofNullable(part.getContentDisposition())
                .map(ContentDisposition::getFileName)
                .orElse(null);
        String type =
                Optional.ofNullable(fileName).flatMap(FileTypes::ofFileName).orElse(RowFormat.PARQUET.contentType());
        try (InputStream content = part.getEntityAs(InputStream.class)) {
            RowInput input = bodies.of(content, type, headers, uri, ReadOptions.names()::contains);
            return commit(options, options.upload(fileName, input));
        }
    }

    private Uploader.Uploaded commit(UploadOptions options, Uploader.Upload upload) throws IOException {
        TableLog log = leadership.catalog().log(options.table());
        return uploader.upload(log, options.tableIn(log.state()), upload);
    }
}
