package io.winnow.controller.task;

import io.winnow.table.state.Folds;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import java.time.Clock;
import java.util.Map;

/** The scheduler's own alarm for a table's folds, for a simulation that has no cluster. */
public final class FoldAlarm {
    private final Alarm alarm;
    private final Clock clock;

    public FoldAlarm(Map<String, String> settings, Clock clock) {
        this.alarm = new Alarm(settings, new Triggers(true, false, null, clock), clock.instant());
        this.clock = clock;
    }

    /** Whether the generator is to run now, by commits, by time or because a fold has ended. */
    public boolean takeTurn(LogState state, TableState table) {
        if (alarm.takeCommitTurn(table, Folds.TASK_TYPE, clock.instant())) {
            return true;
        }
        boolean ended = alarm.takeDropTurn(state, table, Folds.TASK_TYPE, clock.instant());
        alarm.dropped();
        return ended;
    }
}
