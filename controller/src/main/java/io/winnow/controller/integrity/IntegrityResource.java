package io.winnow.controller.integrity;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.controller.api.Requests;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Damage;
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
public final class IntegrityResource {
    private final Leadership leadership;
    private final Verifier verifier;
    private final Abandonment abandonment;

    public IntegrityResource(Leadership leadership, Verifier verifier, Abandonment abandonment) {
        this.leadership = leadership;
        this.verifier = verifier;
        this.abandonment = abandonment;
    }

    @Operation(
            summary = "Check every file and row of a table, and repair what has a sound copy",
            description = "It reads the whole table. The answer is a 200 whatever it finds.")
    @POST
    @Path("{name}/verify")
    public Verifier.Report verify(@PathParam("name") String name, @QueryParam("type") @Nullable String type)
            throws IOException {
        Catalog catalog = leadership.catalog();
        TableLog log = catalog.log(name);
        return verifier.verify(
                catalog, log, Tables.one(log.state(), name, Requests.type(type)).name());
    }

    @Operation(
            summary = "Give up a segment of which no sound copy is left",
            description = "Its rows are lost. The answer says how many, and the table's status keeps that.")
    @POST
    @Path("{name}/abandon/{segment}")
    public Damage.Loss abandon(@PathParam("name") String name, @PathParam("segment") String segment)
            throws IOException {
        TableLog log = leadership.catalog().log(name);
        return abandonment.abandon(log, Tables.all(log.state(), name, null), segment);
    }
}
