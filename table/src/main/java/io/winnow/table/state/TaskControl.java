package io.winnow.table.state;

import java.util.Collection;
import java.util.Map;

/**
 * What a table remembers about one task type.
 *
 * @param quarantined by segment name
 * @param lastRequest the latest generator run that commit and time triggers count from
 * @param lastCompletion the latest such run that had nothing to do, or whose task completed
 */
public record TaskControl(
        boolean suspended, Map<String, Quarantine> quarantined, RunMark lastRequest, RunMark lastCompletion) {
    public TaskControl {
        quarantined = Persistent.map(quarantined);
    }

    public TaskControl withSuspended(boolean next) {
        return new TaskControl(next, quarantined, lastRequest, lastCompletion);
    }

    public TaskControl withQuarantined(Map<String, Quarantine> held, Collection<String> released) {
        return new TaskControl(
                suspended, Persistent.map(quarantined).minusAll(released).plusAll(held), lastRequest, lastCompletion);
    }

    public TaskControl requested(RunMark mark) {
        return new TaskControl(suspended, quarantined, mark, lastCompletion);
    }

    public TaskControl completed(RunMark mark) {
        return mark.at().isBefore(lastCompletion.at())
                ? this
                : new TaskControl(suspended, quarantined, lastRequest, mark);
    }
}
