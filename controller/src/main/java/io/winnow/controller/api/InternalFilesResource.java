package io.winnow.controller.api;

import io.winnow.cluster.files.StagedFile;
import io.winnow.cluster.wire.Attempt;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.files.FileAttempts;
import io.winnow.table.commit.SubtaskRef;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Supplier;

/** What a minion that loads a file asks for. These routes are not public, and may change with any release. */
@Path("/internal/loads")
public final class InternalFilesResource {
    private final Supplier<Catalog> catalogs;
    private final FileAttempts attempts;

    public InternalFilesResource(Supplier<Catalog> catalogs, FileAttempts attempts) {
        this.catalogs = catalogs;
        this.attempts = attempts;
    }

    @GET
    @Path("input")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    public InputStream input(
            @QueryParam("table") String table,
            @QueryParam("task") String taskId,
            @QueryParam("index") int index,
            @QueryParam("token") String token)
            throws IOException {
        return attempts.open(catalogs.get().log(table), new Attempt(new SubtaskRef(table, taskId, index), token));
    }

    @POST
    @Path("commit")
    public void commit(InputStream content) throws IOException {
        BufferedInputStream body = new BufferedInputStream(content);
        try {
            StagedFile header = FileAttempts.header(body);
            attempts.commit(catalogs.get().log(header.attempt().subtask().rawTableName()), header, body);
        } finally {
            // The minion reads the answer only once it has sent everything.
            body.transferTo(OutputStream.nullOutputStream());
        }
    }
}
