package io.winnow.cluster.files;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import io.winnow.table.config.FileKeys;
import io.winnow.table.config.FileSources;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gives the loading of files a name and settings among the task types. The SPI is about rewriting segments, so the
 * controller plans this type, and a minion runs it, with code of their own.
 */
public final class SegmentGenerationAndPushTask implements TaskPlugin {
    /** A task's record is in every manifest for a day. */
    public static final int MOST_FILES_A_RUN = 10_000;

    public static final Setting<Long> MAX_FILES = Setting.number(
                    "tableMaxNumTasks",
                    1,
                    Integer.MAX_VALUE,
                    "The most files that one run takes, each as a subtask. It never takes more than the default.")
            .withDefault(Integer.toString(MOST_FILES_A_RUN));
    public static final Setting<Duration> MIN_AGE = Setting.period(
                    "minFileAge", "Files that were written to more recently are left for a later run.")
            .withDefault("0s");
    public static final List<Setting<?>> DECLARED = Stream.concat(
                    Stream.of(MAX_FILES, MIN_AGE), FileKeys.DECLARED.stream())
            .toList();

    @Override
    public String taskType() {
        return FileSources.TASK_TYPE;
    }

    @Override
    public List<Setting<?>> settings() {
        return DECLARED;
    }

    /** It rewrites no segment. */
    @Override
    public TaskGenerator generator() {
        return request -> new Plan(List.of(), List.of(), List.of());
    }

    @Override
    public TaskExecutor executor() {
        throw new IllegalStateException(taskType() + " rewrites no segment");
    }
}
