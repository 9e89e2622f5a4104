package io.winnow.controller.api;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.cluster.http.RouteRights;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.controller.policy.TaskPolicy;
import io.winnow.controller.task.Explainer;
import io.winnow.controller.task.Planner;
import io.winnow.controller.task.TaskConfigCheck;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TableType;
import io.winnow.spi.data.TimeRange;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Subtask;
import io.winnow.spi.settings.Setting;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.ConfigEdit;
import io.winnow.table.state.Folds;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import io.winnow.table.value.Values;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Why a table is, or is not, being worked on. Nothing here changes anything. */
@Path("/tables")
@Tag(name = "Upkeep")
@Produces(MediaType.APPLICATION_JSON)
public final class ExplainResource {
    private static final Set<String> OWN_PARAMETERS = Set.of("type", "taskType");

    private final Leadership leadership;
    private final Planner planner;
    private final TaskConfigCheck check;
    private final Explainer explainer;

    /**
     * @param rescaleTo the number of partitions that a run would ask for, until the table has it
     * @param blockedBy why a real run would do none of this
     * @param problems why some valid counts are unknown
     */
    public record DryRun(
            long version,
            List<Subtask> subtasks,
            List<String> drop,
            List<Skip> skipped,
            @Nullable Integer rescaleTo,
            @Nullable String blockedBy,
            Set<String> problems) {}

    public ExplainResource(Leadership leadership, Planner planner, TaskConfigCheck check, Explainer explainer) {
        this.leadership = leadership;
        this.planner = planner;
        this.check = check;
        this.explainer = explainer;
    }

    /** Any further parameter is a setting to try in place of the table's. */
    @Operation(
            summary = "Show what a generator would do, and why it leaves each other segment alone",
            description = "Any further parameter is a setting to try in place of the table's.")
    @GET
    @Path("{name}/plan")
    public DryRun plan(
            @PathParam("name") String name,
            @QueryParam("type") @Nullable String type,
            @QueryParam("taskType") @Nullable String taskType,
            @Context ContainerRequestContext request) {
        Catalog catalog = leadership.catalog();
        LogState state = catalog.log(name).state();
        TableState table = Tables.one(state, name, Requests.type(type));
        String chosen = taskType == null ? onlyTaskType(table, catalog) : taskType;
        Map<String, String> overrides = new TreeMap<>();
        request.getUriInfo().getQueryParameters().forEach((key, values) -> overrides.put(key, values.get(0)));
        overrides.keySet().removeAll(OWN_PARAMETERS);
        if (!overrides.isEmpty()) {
            // They can name a folder to list, or SQL to run.
            RouteRights.requireAdmin(request, "a plan with other settings");
        }
        // The next run of a rescale has the settings of the request that began it.
        Optional.ofNullable(table.upkeep().rescale())
                .filter(rescale -> rescale.taskType().equals(chosen))
                .ifPresent(rescale -> rescale.overrides().forEach(overrides::putIfAbsent));
        Planner.Planned planned = planner.plan(state, table, chosen, check.overridden(state, table, chosen, overrides));
        Plan plan = planned.plan();
        String blockedBy = TaskPolicy.of(table, chosen, overrides, catalog.controls())
                .blocked()
                .orElse(null);
        boolean atScale = table.upkeep().rescale() == null
                && Objects.equals(
                        plan.rescaleTo(), table.config().partitioning().count());
        return new DryRun(
                state.version(),
                plan.subtasks(),
                plan.drop(),
                plan.skipped(),
                atScale ? null : plan.rescaleTo(),
                blockedBy,
                planned.problems());
    }

    @Operation(summary = "Get each task type's backlog and triggers, and each partition's snapshot")
    @GET
    @Path("{name}/compactionStatus")
    public Explainer.TableStatus compactionStatus(
            @PathParam("name") String name, @QueryParam("type") @Nullable String type) {
        Catalog catalog = leadership.catalog();
        LogState state = catalog.log(name).state();
        return explainer.status(state, Tables.one(state, name, Requests.type(type)), catalog.controls());
    }

    /** Newest first. It outlives the table, so that a deletion can be looked up. */
    @Operation(summary = "List the edits of the schema and configs, newest first")
    @GET
    @Path("{name}/configHistory")
    public List<ConfigEdit> configHistory(
            @PathParam("name") String name,
            @QueryParam("count") @Nullable String count,
            @QueryParam("interval") @Nullable String interval) {
        Optional<TableType> type = TableName.typeOf(name);
        Optional<TimeRange> during = Params.parse(Setting.of("interval", "", "", ExplainResource::interval), interval);
        return leadership.catalog().log(name).state().history().stream()
                .filter(edit -> edit.table() == null || type.isEmpty() || edit.table() == type.get())
                .filter(edit -> during.map(range ->
                                !edit.at().isBefore(range.start()) && edit.at().isBefore(range.end()))
                        .orElse(true))
                .sorted(Comparator.comparingLong(ConfigEdit::version).reversed())
                .limit(Params.number("count", count, 1, Long.MAX_VALUE).orElse(Long.MAX_VALUE))
                .toList();
    }

    private static TimeRange interval(String text) {
        String[] ends = text.split("/", -1);
        if (ends.length != 2) {
            throw new IllegalArgumentException(
                    "expected two times with a slash between them, such as 2026-01-01/2026-02-01");
        }
        return new TimeRange((Instant) Values.fromText(DataType.TIMESTAMP, 0, ends[0]), (Instant)
                Values.fromText(DataType.TIMESTAMP, 0, ends[1]));
    }

    private static String onlyTaskType(TableState table, Catalog catalog) {
        Set<String> types =
                TaskConfigs.of(catalog.controls()).on(table.config()).keySet();
        // Every table with a stream has the fold, so beside another type it is not the one that is meant.
        List<String> meant = types.stream()
                .filter(type -> types.size() == 1 || !Folds.isFold(type))
                .toList();
        if (meant.size() != 1) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST,
                    "Add the parameter taskType. The task types of " + table.name() + " are " + types + ".");
        }
        return meant.get(0);
    }
}
