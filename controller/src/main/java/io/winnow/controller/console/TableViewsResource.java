package io.winnow.controller.console;

import com.fasterxml.jackson.databind.JsonNode;
import io.swagger.v3.oas.annotations.Hidden;
import io.winnow.controller.api.Requests;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.Definitions;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.controller.rows.ValidCounts;
import io.winnow.controller.task.Planner;
import io.winnow.controller.task.Triggers;
import io.winnow.spi.plan.Plan;
import io.winnow.table.config.FileSources;
import io.winnow.table.config.Parsed;
import io.winnow.table.config.TableConfig;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import io.winnow.table.secret.Secrets;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableState;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the console shows of one table. Nothing here changes it. */
@Hidden
@Path("/console/api/tables/{name}")
@Produces(MediaType.APPLICATION_JSON)
public final class TableViewsResource {
    private static final Plan NO_PLAN = new Plan(List.of(), List.of(), List.of());

    private final Leadership leadership;
    private final Definitions definitions;
    private final Planner planner;
    private final Triggers triggers;
    private final TableNeeds needs;

    record Preview(JsonNode findings, SegmentMap map) {}

    record Findings(List<Triggers.Described> triggers, List<String> warnings, Set<String> unrecognized) {}

    public TableViewsResource(
            Leadership leadership, Definitions definitions, Planner planner, Triggers triggers, TableNeeds needs) {
        this.leadership = leadership;
        this.definitions = definitions;
        this.planner = planner;
        this.triggers = triggers;
        this.needs = needs;
    }

    @GET
    public TableNeed need(@PathParam("name") String name) {
        Catalog catalog = leadership.catalog();
        LogState state = catalog.log(name).state();
        return needs.of(state, Tables.one(state, name, null), catalog.controls());
    }

    /** As bytes, since a search for secrets in so many names and numbers would take longer than the plan. */
    @GET
    @Path("map")
    public byte[] map(@PathParam("name") String name, @QueryParam("taskType") @Nullable String taskType) {
        Catalog catalog = leadership.catalog();
        LogState state = catalog.log(name).state();
        TableState table = Tables.one(state, name, null);
        return Json.bytes(mapUnder(table.config(), taskType, state, table));
    }

    /** The body is a whole table config, which is checked as if the table were new. */
    @POST
    @Path("preview")
    public byte[] preview(
            @PathParam("name") String name, @QueryParam("taskType") @Nullable String taskType, InputStream body)
            throws IOException {
        Catalog catalog = leadership.catalog();
        LogState state = catalog.log(name).state();
        TableState table = Tables.one(state, name, null);
        Parsed<TableConfig> parsed =
                definitions.checkTable(catalog, Requests.json(body, ErrorCode.INVALID_TABLE_CONFIG));
        TableConfig config = parsed.value();
        if (!config.name().equals(table.name())) {
            throw new WinnowException(
                    ErrorCode.INVALID_TABLE_CONFIG,
                    "This config is for " + config.name() + ". A table cannot be renamed.");
        }
        Findings findings = new Findings(
                triggers.describe(config),
                Stream.concat(parsed.warnings().stream(), triggers.warnings(config).stream())
                        .toList(),
                parsed.unrecognizedProperties().keySet());
        return Json.bytes(new Preview(
                Secrets.mask(Json.MAPPER.<JsonNode>valueToTree(findings)), mapUnder(config, taskType, state, table)));
    }

    @GET
    @Path("segment")
    public SegmentStory segment(@PathParam("name") String name, @QueryParam("segment") @Nullable String segmentName) {
        Catalog catalog = leadership.catalog();
        LogState state = catalog.log(name).state();
        TableState table = Tables.one(state, name, null);
        Segment segment =
                table.segment(Requests.required("segment", segmentName)).segment();
        Map<String, Fate> fates = new TreeMap<>();
        Map<String, Map<String, String>> tasks =
                new TreeMap<>(TaskConfigs.of(catalog.controls()).on(table.config()));
        // Its plan is of files, and would list them.
        tasks.remove(FileSources.TASK_TYPE);
        tasks.forEach((taskType, given) -> Optional.ofNullable(
                        Fate.allIn(planner.planOrExplain(state, table, taskType, given)
                                        .plan())
                                .get(segment.name()))
                .ifPresent(fate -> fates.put(taskType, fate)));
        return SegmentStory.of(state, table, segment, fates);
    }

    private SegmentMap mapUnder(TableConfig config, @Nullable String taskType, LogState state, TableState table) {
        Map<String, String> given = taskType == null
                ? null
                : TaskConfigs.of(leadership.catalog().controls()).on(config).get(taskType);
        Planner.Planned planned =
                taskType == null || given == null ? null : planner.planOrExplain(state, table, taskType, given);
        Set<String> problems = new TreeSet<>(planned == null ? Set.of() : planned.problems());
        Map<String, Long> valid = new HashMap<>();
        if (planned != null) {
            planned.candidates()
                    .forEach(candidate -> candidate
                            .validRows()
                            .ifPresent(rows -> valid.put(candidate.segment().name(), rows)));
        }
        if (!table.isUpsert()) {
            table.segments()
                    .forEach(
                            (segment, live) -> valid.put(segment, live.segment().rows()));
        } else if (valid.isEmpty()) {
            ValidCounts.Answers answers = planner.counts().inMemory(state, table, table.segmentsInOrder());
            answers.counts().forEach((segment, counts) -> valid.put(segment, counts.totalValidDocs()));
            problems.addAll(answers.problems());
        }
        return SegmentMap.of(table, valid, planned == null ? NO_PLAN : planned.plan(), problems);
    }
}
