package io.winnow.controller.pinot;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

@Path("/liveinstances")
@Tag(name = "Instances")
@Produces(MediaType.APPLICATION_JSON)
public final class LiveInstancesResource {
    private final Instances instances;

    public LiveInstancesResource(Instances instances) {
        this.instances = instances;
    }

    @GET
    @Operation(summary = "List the instances that are live")
    public InstancesResource.InstanceNames listLiveInstances() {
        return InstancesResource.InstanceNames.of(instances, Instance::live);
    }
}
