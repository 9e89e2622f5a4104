package io.winnow.controller.pinot;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.cron.Schedule;
import io.winnow.controller.policy.CommonSettings;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.controller.task.GeneratorRuns;
import io.winnow.controller.task.Triggers;
import io.winnow.table.config.TableName;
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
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What generators have done, and when cron runs them next. Pinot's capitalised keys and epoch times come from Quartz. */
@Path("/tasks")
@Tag(name = "Tasks")
@Produces(MediaType.APPLICATION_JSON)
public final class GeneratorsResource {
    private final Leadership leadership;
    private final Triggers triggers;
    private final GeneratorRuns runs;
    private final Instant runningSince;

    public record GeneratorDebug(
            String tableNameWithType,
            String taskType,
            List<Instant> mostRecentSuccessRunTS,
            Map<Instant, String> mostRecentErrorRunMessages) {}

    /** A table, and a task type that has a schedule on it. */
    public record JobKey(String name, String group) {}

    public record SchedulerInformation(
            @JsonProperty("SchedulerName") String name,
            @JsonProperty("NumberOfJobsExecuted") long firings,
            @JsonProperty("InStandbyMode") boolean standby,
            @JsonProperty("RunningSince") long runningSince,
            @JsonProperty("JobDetails") List<JobTimes> jobs) {}

    public record JobTimes(
            @JsonProperty("JobKey") JobKey key,
            @JsonProperty("NextFireTime") @Nullable Long next,
            @JsonProperty("PreviousFireTime") @Nullable Long previous) {}

    public record JobDetails(
            @JsonProperty("JobKey") JobKey key,
            @JsonProperty("Triggers") List<CronTrigger> triggers) {}

    public record CronTrigger(
            @JsonProperty("TriggerType") String type,
            @JsonProperty("TimeZone") String zone,
            @JsonProperty("CronExpression") String expression,
            @JsonProperty("ExpressionSummary") String inWords,
            @JsonProperty("NextFireTime") @Nullable Long next,
            @JsonProperty("PreviousFireTime") @Nullable Long previous) {}

    private record CronJob(JobKey key, CronTrigger trigger) {}

    public GeneratorsResource(Leadership leadership, Triggers triggers, GeneratorRuns runs) {
        this.leadership = leadership;
        this.triggers = triggers;
        this.runs = runs;
        this.runningSince = triggers.clock().instant();
    }

    /** Pinot lists one item for each controller that has run the generator, and here only the leader does. */
    @GET
    @Path("generator/{tableNameWithType}/{taskType}/debug")
    @Operation(summary = "List a generator's last five runs and errors; localOnly=true gives the one item alone")
    public Object debugGenerator(
            @PathParam("tableNameWithType") String table,
            @PathParam("taskType") String taskType,
            @QueryParam("localOnly") @Nullable String localOnly) {
        Optional<GeneratorDebug> debug = leadership
                .catalog()
                .find(TableName.rawOf(table))
                .flatMap(log -> TableName.typeOf(table).map(type -> new TableName(log.name(), type)))
                .flatMap(name -> runs.find(name, taskType))
                .map(found -> new GeneratorDebug(table, taskType, found.successes(), found.errors()));
        return Params.flag("localOnly", localOnly)
                ? debug.orElseThrow(() -> notFound("Task generation information not found"))
                : debug.stream().toList();
    }

    @GET
    @Path("scheduler/information")
    @Operation(summary = "Describe the cron scheduler and its jobs; 404 if it is off")
    public SchedulerInformation schedulerInformation() {
        List<JobTimes> jobs = cronJobs().stream()
                .map(job -> new JobTimes(
                        job.key(), job.trigger().next(), job.trigger().previous()))
                .toList();
        return new SchedulerInformation("Winnow", runs.firings(), false, runningSince.toEpochMilli(), jobs);
    }

    @GET
    @Path("scheduler/jobKeys")
    @Operation(summary = "List each table and task type that has a schedule; 404 if the scheduler is off")
    public List<JobKey> jobKeys() {
        return cronJobs().stream().map(CronJob::key).toList();
    }

    @GET
    @Path("scheduler/jobDetails")
    @Operation(summary = "Describe one schedule, with its next and previous firing")
    public JobDetails jobDetails(
            @QueryParam("tableName") @Nullable String table, @QueryParam("taskType") @Nullable String taskType) {
        return cronJobs().stream()
                .filter(job ->
                        job.key().name().equals(table) && job.key().group().equals(taskType))
                .map(job -> new JobDetails(job.key(), List.of(job.trigger())))
                .findFirst()
                .orElseThrow(() ->
                        notFound("Unable to find job detail for table name - " + table + ", task type - " + taskType));
    }

    private List<CronJob> cronJobs() {
        if (!triggers.cronEnabled()) {
            throw notFound("Task scheduler is disabled");
        }
        TaskConfigs configs = TaskConfigs.of(leadership.catalog().controls());
        List<CronJob> jobs = new ArrayList<>();
        for (LogState state : leadership.catalog().states()) {
            for (TableState table : state.tables().values()) {
                configs.on(table.config())
                        .forEach((taskType, given) -> CommonSettings.parse(given)
                                .find(CommonSettings.SCHEDULE)
                                .ifPresent(schedule -> jobs.add(cronJob(table.name(), taskType, schedule))));
            }
        }
        return jobs;
    }

    private CronJob cronJob(TableName table, String taskType, Schedule schedule) {
        Clock clock = triggers.clock();
        return new CronJob(
                new JobKey(table.toString(), taskType),
                new CronTrigger(
                        "CronTrigger",
                        clock.getZone().getId(),
                        schedule.expression(),
                        schedule.inWords(),
                        schedule.next(clock.instant(), clock.getZone())
                                .map(Instant::toEpochMilli)
                                .orElse(null),
                        runs.lastFiring(table, taskType)
                                .map(Instant::toEpochMilli)
                                .orElse(null)));
    }

    private static WinnowException notFound(String message) {
        return new WinnowException(ErrorCode.NOT_FOUND, message);
    }
}
