package io.winnow.controller.iceberg;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.controller.api.Status;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.iceberg.Locations;
import io.winnow.table.commit.PublishSteps;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Publication;
import io.winnow.table.store.DeepStore;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Path("/tables")
@Tag(name = "Iceberg")
@Produces(MediaType.APPLICATION_JSON)
public final class PublicationResource {
    private final Leadership leadership;
    private final Locations locations;

    /** @param snapshots newest first; none, and no location, if the table is not published */
    public record Published(@Nullable String metadataLocation, List<KeptSnapshot> snapshots) {}

    /**
     * @param snapshotId as text, since JavaScript's numbers would round it
     * @param expiresAt null for the newest, which stays
     */
    public record KeptSnapshot(
            long version,
            String tag,
            String snapshotId,
            Instant publishedAt,
            @Nullable Instant expiresAt) {}

    public PublicationResource(Leadership leadership, DeepStore store) {
        this.leadership = leadership;
        this.locations = new Locations(store);
    }

    @Operation(summary = "List the versions that are kept as Iceberg snapshots, newest first")
    @GET
    @Path("{name}/iceberg")
    public Published published(@PathParam("name") String name) {
        Publication publication = logOf(name).state().publication();
        if (publication == null) {
            return new Published(null, List.of());
        }
        List<KeptSnapshot> snapshots = new ArrayList<>();
        Instant expiresAt = null;
        for (int index = publication.kept().size() - 1; index >= 0; index--) {
            Publication.Kept kept = publication.kept().get(index);
            snapshots.add(new KeptSnapshot(
                    kept.version(), kept.tag(), Long.toString(kept.snapshotId()), kept.publishedAt(), expiresAt));
            expiresAt = kept.publishedAt().plusMillis(publication.keepMs());
        }
        return new Published(locations.of(publication.metadataFile()), snapshots);
    }

    @Operation(
            summary = "Withdraw the Iceberg table, with all its snapshots",
            description = "No row is touched. The next IcebergPublishTask starts a new one.")
    @DELETE
    @Path("{name}/iceberg")
    public Status withdraw(@PathParam("name") String name) {
        boolean was = !logOf(name).commit(PublishSteps.withdraw()).changes().isEmpty();
        return new Status(was ? "The Iceberg table is withdrawn." : "The table was not published.");
    }

    private TableLog logOf(String name) {
        TableLog log = leadership.catalog().log(name);
        Tables.all(log.state(), name, null);
        return log;
    }
}
