package io.winnow.controller.pinot;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.controller.api.Status;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The cluster's members, their tags and their state. */
@Path("/instances")
@Tag(name = "Instances")
@Produces(MediaType.APPLICATION_JSON)
public final class InstancesResource {
    private static final int NO_PORT = -1;

    private final Instances instances;

    public record InstanceNames(List<String> instances) {
        static InstanceNames of(Instances instances, Predicate<Instance> chosen) {
            return new InstanceNames(
                    instances.all().stream().filter(chosen).map(Instance::id).toList());
        }
    }

    /** An instance has one port, which is also its admin port, and belongs to no pool. */
    public record InstanceView(
            String instanceName,
            String hostName,
            boolean enabled,
            String port,
            List<String> tags,
            @Nullable Map<String, Integer> pools,
            int adminPort,
            int grpcPort) {}

    private enum StateChange {
        ENABLE,
        DISABLE,
        DRAIN
    }

    public InstancesResource(Instances instances) {
        this.instances = instances;
    }

    @GET
    @Operation(summary = "List the instances, live or not, or those with a tag")
    public InstanceNames listInstances(@QueryParam("tag") @Nullable String tag) {
        return InstanceNames.of(
                instances, instance -> tag == null || instance.tags().contains(tag));
    }

    @GET
    @Path("{instanceName}")
    @Operation(summary = "Get an instance's address, tags and state")
    public InstanceView getInstance(@PathParam("instanceName") String id) {
        Instance instance = instances.get(id);
        URI url = instance.url();
        return new InstanceView(
                id,
                url.getHost(),
                instance.enabled(),
                Integer.toString(url.getPort()),
                instance.tags(),
                null,
                url.getPort(),
                NO_PORT);
    }

    @PUT
    @Path("{instanceName}/updateTags")
    @Operation(summary = "Replace an instance's tags; a minion runs the tasks whose minionInstanceTag it has")
    public Status updateTags(@PathParam("instanceName") String id, @QueryParam("tags") @Nullable String tags) {
        if (tags == null) {
            throw new WinnowException(ErrorCode.INVALID_REQUEST, "Must provide tags to update");
        }
        instances.setTags(id, Params.list(tags));
        return new Status("Updated tags: " + Params.list(tags) + " for instance: " + id);
    }

    @PUT
    @Path("{instanceName}/state")
    @Operation(summary = "Enable or disable an instance, or drain a minion")
    public Status changeState(@PathParam("instanceName") String id, @QueryParam("state") @Nullable String state) {
        StateChange change = Params.choice("state", state, StateChange.class)
                .orElseThrow(
                        () -> new WinnowException(ErrorCode.INVALID_REQUEST, "Give state=enable, disable or drain."));
        switch (change) {
            case ENABLE -> instances.enable(id);
            case DISABLE -> instances.disable(id);
            case DRAIN -> instances.drain(id);
        }
        return new Status("Request to " + state + " instance '" + id + "' is successful");
    }

    @DELETE
    @Path("{instanceName}")
    @Operation(summary = "Forget an instance that has stopped; 409 while it is live")
    public Status dropInstance(@PathParam("instanceName") String id) {
        instances.drop(id);
        return new Status("Successfully dropped instance");
    }
}
