package io.winnow.controller.api;

import io.winnow.cluster.wire.Attempt;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.Feed;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.integrity.Repairs;
import io.winnow.controller.integrity.StoredFiles;
import io.winnow.controller.rows.Feeds;
import io.winnow.controller.task.Attempts;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.TableRef;
import io.winnow.table.store.DeepStore;
import io.winnow.table.validity.SparseSnapshot;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/** The other end of {@link ControllerClient}. These routes are not public, and may change with any release. */
@Path("/internal")
@Produces(MediaType.APPLICATION_JSON)
public final class InternalResource {
    private final Supplier<Catalog> catalogs;
    private final Repairs repairs;
    private final DeepStore store;
    private final Attempts attempts;
    private final Feeds feeds;

    public InternalResource(Supplier<Catalog> catalogs, Repairs repairs, Attempts attempts) {
        this.catalogs = catalogs;
        this.repairs = repairs;
        this.store = repairs.store();
        this.attempts = attempts;
        this.feeds = new Feeds(store);
    }

    @POST
    @Path("partitions/behind")
    public List<PartitionId> behind(List<Feed.Position> positions) {
        return feeds.behind(catalogs.get(), positions);
    }

    @POST
    @Path("partitions/feed")
    public Feed feed(Feed.Position position) {
        return feeds.feed(log(position.id().table()), position);
    }

    @POST
    @Path("partitions/snapshot")
    public void snapshot(SparseSnapshot snapshot) throws IOException {
        feeds.record(log(snapshot.table()), snapshot);
    }

    @POST
    @Path("partitions/sound")
    public boolean isSound(PartitionId partition) throws IOException {
        return feeds.isSound(log(partition.table()), partition);
    }

    @POST
    @Path("partitions/damaged")
    public boolean damaged(@QueryParam("id") String segmentId, PartitionId partition) throws IOException {
        repairs.restore(log(partition.table()), partition.table(), segmentId);
        return true;
    }

    @GET
    @Path("files")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    public InputStream file(@QueryParam("key") @DefaultValue("") String key) throws IOException {
        return StoredFiles.open(store, key);
    }

    @POST
    @Path("attempts/start")
    public List<Attempt.Started> start(Attempt.Start start) {
        Catalog catalog = catalogs.get();
        return attempts.start(log(catalog, start.attempts().get(0)), catalog.controls(), start);
    }

    @POST
    @Path("attempts/heartbeat")
    public List<Attempt.Refusal> heartbeat(List<Attempt.Heartbeat> heartbeats) {
        return attempts.heartbeat(log(catalogs.get(), heartbeats.get(0).attempt()), heartbeats);
    }

    @POST
    @Path("attempts/upload")
    public void upload(
            @QueryParam("table") String table,
            @QueryParam("task") String taskId,
            @QueryParam("index") int index,
            @QueryParam("token") String token,
            @QueryParam("id") UUID id,
            InputStream content)
            throws IOException {
        Attempt attempt = new Attempt(new SubtaskRef(table, taskId, index), token);
        attempts.upload(log(catalogs.get(), attempt), attempt, id, content);
    }

    @POST
    @Path("attempts/commit")
    public boolean commit(Attempt.Result result) throws IOException {
        Catalog catalog = catalogs.get();
        attempts.commit(log(catalog, result.attempt()), catalog.controls(), result);
        return true;
    }

    @POST
    @Path("attempts/unchanged")
    public List<Attempt.Refusal> commitUnchanged(List<Attempt.Unchanged> results) {
        Catalog catalog = catalogs.get();
        return attempts.commitUnchanged(log(catalog, results.get(0).attempt()), catalog.controls(), results);
    }

    @POST
    @Path("attempts/fail")
    public void fail(Attempt.Failure failure) {
        Catalog catalog = catalogs.get();
        attempts.fail(log(catalog, failure.attempt()), catalog.controls(), failure);
    }

    private TableLog log(TableRef table) {
        return catalogs.get().log(table.name().toString());
    }

    private static TableLog log(Catalog catalog, Attempt attempt) {
        return catalog.log(attempt.subtask().rawTableName());
    }
}
