package io.winnow.tasks.mergerollup;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TableType;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.settings.TaskSettings;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tables whose first column is the time {@code at}, and settings written as {@code "key=value"}. */
final class Fixtures {
    static final Column AT = Column.of(1, "at", DataType.TIMESTAMP);
    static final Column KIND = Column.of(2, "kind", DataType.STRING);
    static final Column AMOUNT = Column.of(3, "amount", DataType.LONG);
    static final TaskPlugin ROLLUP = new MergeRollupTask();
    static final TaskPlugin TO_OFFLINE = new RealtimeToOfflineSegmentsTask();
    static final Instant NOW = day(100.5);

    private Fixtures() {}

    /** The last column is the metric. */
    static TableInfo.Builder table(Column... columns) {
        return TableInfo.builder("events", TableType.REALTIME, List.of(columns))
                .timeColumn(AT.name())
                .metrics(List.of(columns[columns.length - 1].name()));
    }

    static TableInfo.Builder events() {
        return table(AT, KIND, AMOUNT);
    }

    static TaskSettings settings(TaskPlugin task, String... entries) {
        Map<String, String> given = new HashMap<>();
        for (String entry : entries) {
            String[] parts = entry.split("=", 2);
            given.put(parts[0], parts[1]);
        }
        return TaskSettings.parse(task.settings(), given);
    }

    static Plan plan(TaskPlugin task, TableInfo table, List<Candidate> segments, TaskSettings settings) {
        TableInfo offline =
                TableInfo.builder("events", TableType.OFFLINE, table.columns()).build();
        return task.generator().plan(new PlanRequest(table, segments, settings, NOW, offline, 0));
    }

    static Instant day(double sinceEpoch) {
        return Instant.ofEpochSecond(Math.round(sinceEpoch * 86_400));
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }
}
