package io.winnow.controller.pinot;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.controller.api.Status;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import org.jspecify.annotations.Nullable;

/** Stopping, resuming and removing the tasks of one type. */
@Path("/tasks")
@Tag(name = "Tasks")
@Produces(MediaType.APPLICATION_JSON)
public final class QueueControlResource {
    private final Queues queues;

    public QueueControlResource(Queues queues) {
        this.queues = queues;
    }

    @PUT
    @Path("{taskType}/stop")
    @Operation(summary = "Stop a type's running subtasks, and generate no more")
    public Status stopType(@PathParam("taskType") String taskType) {
        queues.stop(taskType);
        return new Status("Successfully stopped tasks for task type: " + taskType);
    }

    @PUT
    @Path("{taskType}/resume")
    @Operation(summary = "Resume a stopped type; its stopped subtasks run again")
    public Status resumeType(@PathParam("taskType") String taskType) {
        queues.resume(taskType);
        return new Status("Successfully resumed tasks for task type: " + taskType);
    }

    @PUT
    @Path("{taskType}/cleanup")
    @Operation(summary = "Remove a type's finished tasks")
    public Status cleanUpType(@PathParam("taskType") String taskType) {
        queues.cleanUp(taskType);
        return new Status("Successfully cleaned up tasks for task type: " + taskType);
    }

    /** In Pinot, {@code forceDelete} only chooses how Helix is told: running tasks go either way. */
    @DELETE
    @Path("{taskType}")
    @Operation(summary = "Remove all tasks of a type, running ones too")
    public Status deleteType(
            @PathParam("taskType") String taskType, @QueryParam("forceDelete") @Nullable String forceDelete) {
        Params.flag("forceDelete", forceDelete);
        queues.drop(taskType);
        return new Status("Successfully deleted tasks for task type: " + taskType);
    }

    @DELETE
    @Path("lock/forceRelease")
    @Operation(summary = "Always refuse, as Pinot does with distributed locking off")
    public Status releaseLock(@QueryParam("tableNameWithType") @Nullable String table) {
        throw Unhandled.refusal(
                "Distributed task locking is not enabled: only the leader generates tasks, so there is no lock to release.");
    }
}
