package io.winnow.tasks.mergerollup.execute;

import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import io.winnow.tasks.mergerollup.plan.Window;
import io.winnow.tasks.mergerollup.settings.Level;
import io.winnow.tasks.mergerollup.settings.OfflineSettings;
import java.io.IOException;
import java.util.stream.Stream;

/** Sends a window's rows to the OFFLINE table, and writes the inputs' other rows back. */
public final class OfflineExecutor implements TaskExecutor {
    @Override
    public TaskResult execute(TaskContext context) throws IOException {
        Level level = OfflineSettings.level(context.table(), context.settings());
        try (RowWriter offline = context.writeOfflineRows(level.limits())) {
            WindowRewrite.Outputs written = WindowRewrite.run(context, level, Window.of(context.parameters()), offline);
            return new TaskResult(
                            "moved",
                            Stream.concat(written.finished().stream(), written.carried().stream())
                                    .toList())
                    .keeping(level.kept(context.table()));
        }
    }
}
