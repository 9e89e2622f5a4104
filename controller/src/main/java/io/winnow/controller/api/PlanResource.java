package io.winnow.controller.api;

import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.task.Planner;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Subtask;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a generator would do now, and why it would leave the rest alone. */
@Path("/tables")
@Produces(MediaType.APPLICATION_JSON)
public final class PlanResource {
    private final Leadership leadership;
    private final Planner planner;

    /** @param problems why some valid counts are unknown */
    public record DryRun(
            long version, List<Subtask> subtasks, List<String> drop, List<Skip> skipped, Set<String> problems) {}

    public PlanResource(Leadership leadership, Planner planner) {
        this.leadership = leadership;
        this.planner = planner;
    }

    @GET
    @Path("{name}/plan")
    public DryRun plan(
            @PathParam("name") String name,
            @QueryParam("type") @Nullable String type,
            @QueryParam("taskType") @Nullable String taskType) {
        LogState state = leadership.catalog().log(name).state();
        TableState table = Tables.one(state, name, Requests.type(type));
        Planner.Planned planned = planner.plan(state, table, taskType == null ? onlyTaskType(table) : taskType);
        Plan plan = planned.plan();
        return new DryRun(state.version(), plan.subtasks(), plan.drop(), plan.skipped(), planned.problems());
    }

    private static String onlyTaskType(TableState table) {
        Set<String> types = table.config().tasks().keySet();
        if (types.size() != 1) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST,
                    "Add the parameter taskType. The task types of " + table.name() + " are " + types + ".");
        }
        return types.iterator().next();
    }
}
