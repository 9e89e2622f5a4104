package io.winnow.controller.task;

import io.winnow.cluster.wire.ValidDocIds;
import io.winnow.controller.files.FileTasks;
import io.winnow.controller.policy.Choice;
import io.winnow.controller.policy.CommonSettings;
import io.winnow.controller.policy.FoldSettings;
import io.winnow.controller.policy.PlanCheck;
import io.winnow.controller.policy.Withholding;
import io.winnow.controller.rows.ValidCounts;
import io.winnow.iceberg.Locations;
import io.winnow.iceberg.PublishPlanner;
import io.winnow.iceberg.PublishSettings;
import io.winnow.query.StatisticsFilter;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TableType;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.config.FileSources;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PendingRescale;
import io.winnow.table.state.Publication;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Gathers what a generator may see, calls it, and checks its plan. It changes nothing, so it is also the dry run. */
public record Planner(
        TaskConfigCheck check,
        ValidCounts counts,
        SegmentStatistics statistics,
        Clock clock,
        ValidDocIds.Type countedFrom) {
    public Planner(TaskConfigCheck check, ValidCounts counts, SegmentStatistics statistics, Clock clock) {
        this(check, counts, statistics, clock, ValidDocIds.Type.SNAPSHOT);
    }

    /** Makes no server write a snapshot. Its counts are not durable, so its plans must never be carried out. */
    public Planner forShowing() {
        return new Planner(check, counts, statistics, clock, ValidDocIds.Type.IN_MEMORY);
    }

    /**
     * @param plan accounts for every segment
     * @param problems why some valid counts are unknown
     * @param skippedBy how many segments or files each reason code accounts for
     */
    public record Planned(Plan plan, List<Candidate> candidates, Set<String> problems, Map<String, Long> skippedBy) {
        Planned(Plan plan, List<Candidate> candidates, Set<String> problems) {
            this(
                    plan,
                    candidates,
                    problems,
                    plan.skipped().stream()
                            .collect(Collectors.groupingBy(Skip::code, TreeMap::new, Collectors.counting())));
        }
    }

    /** @param given the task type's settings, which have been checked */
    public Planned plan(LogState state, TableState table, String taskType, Map<String, String> given) {
        check.checkIfInherited(state, table, taskType, given);
        try {
            if (taskType.equals(FileSources.TASK_TYPE)) {
                FileTasks.Planned files = check.files().plan(state, table, given, clock.instant());
                return new Planned(files.plan(), List.of(), Set.of(), files.skippedBy());
            }
            if (taskType.equals(Publication.TASK_TYPE)) {
                check.requireOnePublisher(state, table, given);
                Locations locations = new Locations(statistics.store());
                return new Planned(
                        PublishPlanner.plan(state, table, PublishSettings.parse(given), locations.ofTable(state)),
                        table.segmentsInOrder().stream()
                                .map(segment -> new Candidate(segment.info(), OptionalLong.empty(), null))
                                .toList(),
                        Set.of());
            }
            return planChecked(state, table, taskType, given);
        } catch (InvalidSettingException e) {
            // The schema, the other table of the name or the plugin has changed since the settings were checked.
            throw new WinnowException(
                    ErrorCode.INVALID_TABLE_CONFIG,
                    "The settings of " + taskType + " do not fit " + table.name() + ": " + e.getMessage(),
                    e);
        }
    }

    /** A type whose plugin is broken or gone must not hide the status, which is then needed most. */
    public Planned planOrExplain(LogState state, TableState table, String taskType, Map<String, String> given) {
        try {
            return plan(state, table, taskType, given);
        } catch (WinnowException e) {
            List<Candidate> candidates = table.segmentsInOrder().stream()
                    .map(segment -> new Candidate(segment.info(), OptionalLong.empty(), null))
                    .toList();
            List<Skip> unplanned = candidates.stream()
                    .map(candidate -> new Skip(
                            candidate.segment().name(),
                            Skip.Standing.SKIPPED,
                            "NO_PLAN",
                            "The generator failed.",
                            null))
                    .toList();
            return new Planned(
                    new Plan(List.of(), List.of(), unplanned),
                    candidates,
                    Set.of("There is no plan: " + e.getMessage()));
        }
    }

    private Planned planChecked(LogState state, TableState table, String taskType, Map<String, String> given) {
        TaskPlugin plugin = check.plugins().get(taskType);
        TableInfo info = table.config().info(state.tableSchema());
        TaskSettings common = CommonSettings.parse(given);
        List<Segment> segments = table.segmentsInOrder();
        int batchSize = common.get(CommonSettings.BATCH_SIZE).intValue();
        ValidCounts.Answers answers = table.isUpsert()
                ? counts.fetch(
                        new ValidCounts.Question(TableRef.of(table), segments, countedFrom, state.version(), batchSize))
                : new ValidCounts.Answers(Map.of(), Set.of());
        Instant now = clock.instant();
        Withholding withholding = new Withholding(
                state.claims(TableRef.of(table)),
                table.lineage().claims(),
                table.upkeep().control(taskType).quarantined(),
                common.find(CommonSettings.EXCLUDE_SEGMENTS),
                Optional.ofNullable(table.upkeep().rescale())
                        .filter(rescale -> !rescale.taskType().equals(taskType)),
                choice(common, info, table, now),
                now);
        List<Candidate> candidates = segments.stream()
                .map(segment -> withholding.candidate(
                        asPlansSeeIt(table, segment), validRows(table, segment, answers), tombstones(segment, answers)))
                .toList();
        TaskSettings settings = TaskSettings.parse(
                plugin.settings(),
                FoldSettings.withThresholds(
                        taskType,
                        given,
                        table.config(),
                        () -> counts.servers().everyServer().size()));
        TableState offline =
                table.name().type() == TableType.REALTIME ? state.tables().get(TableType.OFFLINE) : null;
        Plan plan = plugin.generator()
                .plan(new PlanRequest(
                        info,
                        candidates,
                        settings,
                        now,
                        offline == null ? null : offline.config().info(state.tableSchema()),
                        table.upkeep().purges().lastRemoval()));
        Choice.checkRescale(common, info, plan);
        Integer partitions = plan.rescaleTo();
        if (partitions != null
                && partitions != info.partitions()
                && table.upkeep().rescale() == null) {
            check.checkAtCount(table.config(), state.tableSchema(), partitions);
        }
        return new Planned(PlanCheck.completed(plan, candidates, taskType), candidates, answers.problems());
    }

    private Choice choice(TaskSettings common, TableInfo info, TableState table, Instant now) {
        Optional<StatisticsFilter> filter = Choice.filter(common, info, now);
        return new Choice(
                common,
                info,
                table.segments().values().stream()
                        .map(live -> live.segment().info())
                        .toList(),
                segment -> filter.isEmpty()
                        || statistics.mayMatch(
                                filter.get(), table.segment(segment.name()).segment(), info.timeColumn()),
                now);
    }

    private static Segment asPlansSeeIt(TableState table, Segment segment) {
        Segment annotated = table.segment(segment.name()).annotated();
        return PendingRescale.hasOutdatedMark(segment, table.config().partitioning())
                ? annotated.undivided()
                : annotated;
    }

    private static long tombstones(Segment segment, ValidCounts.Answers answers) {
        ValidDocIds.Counts known = answers.counts().get(segment.name());
        return known == null ? 0 : known.totalTombstones();
    }

    private static OptionalLong validRows(TableState table, Segment segment, ValidCounts.Answers answers) {
        if (!table.isUpsert()) {
            return OptionalLong.of(segment.rows());
        }
        ValidDocIds.Counts known = answers.counts().get(segment.name());
        return known == null ? OptionalLong.empty() : OptionalLong.of(known.totalValidDocs());
    }
}
