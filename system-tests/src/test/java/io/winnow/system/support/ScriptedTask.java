package io.winnow.system.support;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Subtask;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A plugin whose subtasks, and their executor, a test supplies. It drops nothing. */
public final class ScriptedTask implements TaskPlugin {
    public static final String TYPE = "ScriptedTask";
    public static final Setting<String> API_TOKEN = Setting.text("apiToken", "A secret for the executor.");

    private record Script(List<List<String>> subtasks, TaskExecutor executor) {}

    private final Map<String, Script> byTable = new ConcurrentHashMap<>();

    void script(String table, List<List<String>> subtasks, TaskExecutor executor) {
        byTable.put(table, new Script(subtasks, executor));
    }

    /** An executor that reads rows through the SPI's row view, and writes the ones that {@code choose} returns. */
    public static TaskExecutor copying(View view, UnaryOperator<List<Row>> choose) {
        return context -> {
            List<Row> rows = new ArrayList<>();
            try (RowReader reader = view == View.VALID_ROWS ? context.readValidRows() : context.readAllRows();
                    RowWriter writer = context.writeRows(OutputLimits.NONE)) {
                for (Row row = reader.next(); row != null; row = reader.next()) {
                    rows.add(row);
                }
                for (Row row : choose.apply(rows)) {
                    writer.write(row);
                }
                return new TaskResult("copied", writer.finish());
            }
        };
    }

    public enum View {
        VALID_ROWS,
        ALL_ROWS
    }

    @Override
    public String taskType() {
        return TYPE;
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(API_TOKEN);
    }

    @Override
    public TaskGenerator generator() {
        return request -> {
            Set<String> free = request.segments().stream()
                    .filter(candidate -> candidate.withheld() == null)
                    .map(candidate -> candidate.segment().name())
                    .collect(Collectors.toSet());
            List<Subtask> subtasks = Stream.ofNullable(
                            byTable.get(request.table().rawName()))
                    .flatMap(script -> script.subtasks().stream())
                    .filter(free::containsAll)
                    .map(inputs -> new Subtask(inputs, Map.of()))
                    .toList();
            return new Plan(subtasks, List.of(), List.of());
        };
    }

    @Override
    public TaskExecutor executor() {
        return context -> byTable.get(context.table().rawName()).executor().execute(context);
    }
}
