package io.winnow.controller.api;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.Housekeeping;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.table.log.TableLog;
import io.winnow.table.sweep.ManifestCompaction;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

@Path("/tables")
@Tag(name = "Upkeep")
@Produces(MediaType.APPLICATION_JSON)
public final class ManifestResource {
    private final Leadership leadership;
    private final Housekeeping housekeeping;

    public ManifestResource(Leadership leadership, Housekeeping housekeeping) {
        this.leadership = leadership;
        this.housekeeping = housekeeping;
    }

    @Operation(
            summary = "Fold the table's commits into a manifest, and delete the older ones",
            description = "No segment is touched. The two tables of one name share a log.")
    @POST
    @Path("{name}/compactManifest")
    @StrictDeletes.Deletes
    public ManifestCompaction.Report compact(
            @PathParam("name") String name, @QueryParam("dryRun") @Nullable String dryRun) throws IOException {
        Catalog catalog = leadership.catalog();
        TableLog log = catalog.log(name);
        Tables.all(log.state(), name, null);
        return Params.flag("dryRun", dryRun)
                ? housekeeping.previewCompaction(catalog, log)
                : housekeeping.compactManifest(catalog, log);
    }
}
