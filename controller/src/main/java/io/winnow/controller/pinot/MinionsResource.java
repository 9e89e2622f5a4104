package io.winnow.controller.pinot;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.table.state.Dispatch;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Path("/minions")
@Tag(name = "Instances")
@Produces(MediaType.APPLICATION_JSON)
public final class MinionsResource {
    private final Instances instances;
    private final Queues queues;

    public enum Presence {
        ONLINE,
        OFFLINE,
        DRAINED
    }

    public record MinionStatuses(int currentMinionCount, List<MinionStatus> minionStatus) {}

    /** @param runningTaskCount subtasks that hold one of its slots; as in Pinot, 0 unless asked for */
    public record MinionStatus(String instanceId, String host, int port, int runningTaskCount, Presence status) {}

    public MinionsResource(Instances instances, Queues queues) {
        this.instances = instances;
        this.queues = queues;
    }

    @GET
    @Path("status")
    @Operation(summary = "List the minions as ONLINE, OFFLINE or DRAINED; includeTaskCounts=true counts their subtasks")
    public MinionStatuses minionStatus(
            @QueryParam("status") @Nullable String status,
            @QueryParam("includeTaskCounts") @Nullable String includeTaskCounts) {
        Optional<Presence> wanted = Params.choice("status", status, Presence.class);
        List<String> slots = Params.flag("includeTaskCounts", includeTaskCounts) ? holdersOfSlots() : List.of();
        List<MinionStatus> minions = instances.all().stream()
                .filter(instance -> instance.role() == Instance.Role.MINION)
                .map(minion -> new MinionStatus(
                        minion.id(),
                        minion.url().getHost(),
                        minion.url().getPort(),
                        Collections.frequency(slots, minion.id()),
                        presence(minion)))
                .filter(minion -> wanted.isEmpty() || wanted.get() == minion.status())
                .toList();
        return new MinionStatuses(minions.size(), minions);
    }

    private List<String> holdersOfSlots() {
        return queues.all().stream()
                .flatMap(job -> job.subtasks().stream())
                .flatMap(subtask -> Stream.ofNullable(subtask.status().dispatch()))
                .map(Dispatch::minion)
                .toList();
    }

    private static Presence presence(Instance minion) {
        if (!minion.live()) {
            return Presence.OFFLINE;
        }
        return minion.tags().contains(Instances.DRAINED_TAG) ? Presence.DRAINED : Presence.ONLINE;
    }
}
