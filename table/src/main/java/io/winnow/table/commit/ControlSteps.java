package io.winnow.table.commit;

import io.winnow.table.state.LogState;
import io.winnow.table.state.Quarantine;
import io.winnow.table.state.RunMark;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TaskControl;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/** An operator's and the scheduler's marks on one task type of one table. */
public record ControlSteps(TableRef table, String taskType) {
    public Decision suspend() {
        return suspension(true);
    }

    public Decision resume() {
        return suspension(false);
    }

    /** Lets the chosen segments be planned again, with a clean record. */
    public Decision replay(BiPredicate<String, Quarantine> chosen) {
        return (state, now) -> {
            List<String> released = control(state).quarantined().entrySet().stream()
                    .filter(entry -> chosen.test(entry.getKey(), entry.getValue()))
                    .map(Map.Entry::getKey)
                    .toList();
            return released.isEmpty()
                    ? List.of()
                    : List.of(new Change.AnnotateQuarantine(table.name().type(), taskType, Map.of(), released));
        };
    }

    /** Restarts the count of commits and time after a generator run that found nothing to do. */
    public Decision markIdleRun(RunMark mark) {
        return (state, now) -> {
            Checks.sameTable(state, table);
            return List.of(new Change.AnnotateIdleRun(table.name().type(), taskType, mark));
        };
    }

    private Decision suspension(boolean suspended) {
        return (state, now) -> control(state).suspended() == suspended
                ? List.of()
                : List.of(new Change.AnnotateSuspension(table.name().type(), taskType, suspended));
    }

    private TaskControl control(LogState state) {
        return Checks.sameTable(state, table).upkeep().control(taskType);
    }
}
