package io.winnow.minion;

import io.winnow.cluster.wire.Attempt;
import io.winnow.cluster.wire.AttemptReport;
import io.winnow.cluster.wire.AttemptReport.Event;
import io.winnow.cluster.wire.AttemptReport.Level;
import io.winnow.cluster.wire.AttemptReport.StageTime;
import io.winnow.cluster.wire.AttemptReport.State;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The events of one attempt: its start, each new stage and tenth of the work, and its end. So there are few. */
final class Diary {
    private static final int PERCENT_PER_EVENT = 10;
    private static final int MAX_ERROR_LENGTH = 1_000;

    private final String subtaskId;
    private final Clock clock;
    private final List<Event> events = new ArrayList<>();
    private State state = State.IN_PROGRESS;
    private int step;

    Diary(String subtaskId, Clock clock) {
        this.subtaskId = subtaskId;
        this.clock = clock;
        events.add(new Event(clock.millis(), "Task started", Level.INFO, "starting"));
    }

    synchronized void advance(Attempt.Progress progress) {
        int reached = progress.percent() / PERCENT_PER_EVENT;
        if (reached > step || !progress.stage().equals(latest().stage())) {
            step = reached;
            String status = "Task is " + progress.stage() + ", " + progress.percent() + "% done";
            events.add(new Event(clock.millis(), status, Level.INFO, progress.stage()));
        }
    }

    void succeeded() {
        end(State.SUCCEEDED, Level.INFO, "Task succeeded in ", "");
    }

    void cancelled() {
        end(State.CANCELLED, Level.WARN, "Task got cancelled after ", "");
    }

    void failed(String error) {
        end(
                State.ERROR,
                Level.ERROR,
                "Task failed in ",
                " with error: " + error.substring(0, Math.min(error.length(), MAX_ERROR_LENGTH)));
    }

    synchronized boolean hasEnded() {
        return state != State.IN_PROGRESS;
    }

    synchronized AttemptReport report() {
        long start = events.get(0).ts();
        long until = hasEnded() ? latest().ts() : clock.millis();
        Map<String, StageTime> stageTimes = new LinkedHashMap<>();
        for (int index = 0; index < events.size(); index++) {
            Event event = events.get(index);
            long next = index + 1 < events.size() ? events.get(index + 1).ts() : until;
            stageTimes.merge(
                    event.stage(),
                    new StageTime(next - event.ts()),
                    (sum, more) -> new StageTime(sum.totalTimeMs() + more.totalTimeMs()));
        }
        return new AttemptReport(
                state,
                start,
                List.copyOf(events),
                new AttemptReport.Stats(subtaskId, state, latest().stage(), start, hasEnded() ? until : 0, stageTimes));
    }

    private synchronized void end(State outcome, Level level, String beforeTime, String afterTime) {
        long now = clock.millis();
        state = outcome;
        events.add(new Event(now, beforeTime + (now - events.get(0).ts()) + "ms" + afterTime, level, latest().stage()));
    }

    private Event latest() {
        return events.get(events.size() - 1);
    }
}
