package io.winnow.controller.files;

import io.winnow.cluster.files.SegmentGenerationAndPushTask;
import io.winnow.cluster.wire.Verification;
import io.winnow.controller.policy.Choice;
import io.winnow.controller.policy.CommonSettings;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.config.FileKeys;
import io.winnow.table.config.FileSources;
import io.winnow.table.config.TableConfig;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Checks and plans {@link SegmentGenerationAndPushTask}: what a plugin's own code does for any other type. */
public record FileTasks(InputFiles files) {
    private static final String NO_SOURCE = FileSources.TASK_TYPE
            + " has nothing to load from. Set inputDirURI in ingestionConfig.batchIngestionConfig.batchConfigMaps, or in a request's taskConfigs.";

    /** @param skippedBy counts every file, while the plan names only the first of each reason */
    public record Planned(Plan plan, Map<String, Long> skippedBy) {}

    /**
     * Checks a table's {@code batchConfigMaps}, and returns what its author should hear about loading files.
     *
     * @param settings those of the task type, by type
     */
    public List<String> checkTable(TableConfig table, Map<String, Map<String, String>> settings) {
        List<Map<String, String>> maps = table.ingestion().files().maps();
        try {
            maps.forEach(this::checkMap);
        } catch (InvalidSettingException e) {
            throw new WinnowException(ErrorCode.INVALID_TABLE_CONFIG, "batchConfigMaps: " + e.getMessage(), e);
        }
        Map<String, String> given = settings.get(FileSources.TASK_TYPE);
        if (given == null) {
            return maps.isEmpty()
                    ? List.of()
                    : List.of("batchConfigMaps load nothing by themselves. Add " + FileSources.TASK_TYPE
                            + " to task.taskTypeConfigsMap, or run it with POST /tasks/execute.");
        }
        List<String> warnings = new ArrayList<>();
        given.keySet()
                .forEach(key -> FileKeys.whyIgnored(key)
                        .ifPresent(why ->
                                warnings.add(FileSources.TASK_TYPE + ": " + key + " has no effect: " + why + ".")));
        if (maps(table, given).isEmpty()) {
            warnings.add(NO_SOURCE);
        }
        return warnings;
    }

    /** @throws InvalidSettingException if the task's own settings cannot be used */
    public void checkSettings(Map<String, String> given) {
        List<String> narrowing = Choice.narrowing(CommonSettings.parse(given));
        if (!narrowing.isEmpty()) {
            throw new InvalidSettingException(String.join(" and ", narrowing)
                    + " cannot choose among files. Use includeFileNamePattern, excludeFileNamePattern or minFileAge");
        }
        if (Verification.of(given) == Verification.CONTENT) {
            throw new InvalidSettingException(
                    "verify: content compares a rewrite with its segments, and a load has none");
        }
        checkMap(given);
    }

    /** A source that cannot be listed holds up no other. If none can, there is no plan. */
    public Planned plan(LogState state, TableState table, Map<String, String> given, Instant now) {
        List<FilePlanner.Listed> listed = new ArrayList<>();
        Map<String, String> unlisted = new TreeMap<>();
        WinnowException failure = new WinnowException(ErrorCode.INVALID_TABLE_CONFIG, NO_SOURCE);
        for (Map<String, String> map : maps(table.config(), given)) {
            String location = FileKeys.find(map, FileKeys.DIRECTORY).orElseThrow();
            try {
                listed.add(new FilePlanner.Listed(source(map), files.list(location)));
            } catch (WinnowException e) {
                failure = e;
                unlisted.put(location, String.valueOf(e.getMessage()));
            }
        }
        if (listed.isEmpty()) {
            throw failure;
        }
        TaskSettings settings = TaskSettings.parse(SegmentGenerationAndPushTask.DECLARED, given);
        return new FilePlanner(
                        table,
                        state.claims(TableRef.of(table)),
                        (int) Math.min(
                                settings.get(SegmentGenerationAndPushTask.MAX_FILES),
                                SegmentGenerationAndPushTask.MOST_FILES_A_RUN),
                        settings.get(SegmentGenerationAndPushTask.MIN_AGE),
                        now)
                .plan(listed, unlisted);
    }

    /** The answer to an ad hoc run names only its task, so it must not quietly leave files out. */
    public static void requireWhole(Map<String, String> given, Plan plan, Map<String, Long> skippedBy) {
        for (Skip skip : plan.skipped()) {
            if (skip.code().equals(FilePlanner.UNLISTED)) {
                throw new WinnowException(ErrorCode.INVALID_REQUEST, skip.reason() + " Nothing was started.");
            }
        }
        String limit = SegmentGenerationAndPushTask.MAX_FILES.key();
        if (skippedBy.containsKey(FilePlanner.OVER_LIMIT) && !given.containsKey(limit)) {
            throw new WinnowException(
                    ErrorCode.TOO_LARGE,
                    "One run takes at most %d files, and there are %d more. Set %s, and repeat the request until it starts no task."
                            .formatted(
                                    SegmentGenerationAndPushTask.MOST_FILES_A_RUN,
                                    skippedBy.get(FilePlanner.OVER_LIMIT),
                                    limit));
        }
    }

    /** The task's keys win over those of each map, and its own folder takes the place of them all. */
    private static List<Map<String, String>> maps(TableConfig table, Map<String, String> given) {
        if (FileKeys.find(given, FileKeys.DIRECTORY).isPresent()) {
            return List.of(given);
        }
        List<Map<String, String>> maps = new ArrayList<>();
        for (Map<String, String> stored : table.ingestion().files().maps()) {
            Map<String, String> map = new TreeMap<>(given);
            map.remove(FileKeys.DIRECTORY.key());
            stored.forEach(map::putIfAbsent);
            maps.add(map);
        }
        return maps;
    }

    private void checkMap(Map<String, String> map) {
        source(map);
        try {
            FileKeys.find(map, FileKeys.DIRECTORY).ifPresent(files::admit);
        } catch (WinnowException e) {
            throw new InvalidSettingException(String.valueOf(e.getMessage()));
        }
    }

    private static FileSource source(Map<String, String> map) {
        try {
            return FileSource.parse(map);
        } catch (IllegalArgumentException e) {
            throw new InvalidSettingException(String.valueOf(e.getMessage()));
        }
    }
}
