package io.winnow.minion;

import io.winnow.cluster.wire.AttemptReport;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The diary of each subtask's latest attempt on this minion: all that run, and the last to have ended. */
final class Diaries {
    static final int KEPT_AFTER_END = 200;

    private final Clock clock;
    private final Map<String, Diary> bySubtask = new LinkedHashMap<>();

    Diaries(Clock clock) {
        this.clock = clock;
    }

    synchronized Diary begin(String subtaskId) {
        bySubtask.remove(subtaskId);
        List<String> ended = bySubtask.entrySet().stream()
                .filter(entry -> entry.getValue().hasEnded())
                .map(Map.Entry::getKey)
                .toList();
        ended.subList(0, Math.max(0, ended.size() - KEPT_AFTER_END)).forEach(bySubtask::remove);
        Diary diary = new Diary(subtaskId, clock);
        bySubtask.put(subtaskId, diary);
        return diary;
    }

    /** By subtask, in the order in which they began. */
    synchronized Map<String, AttemptReport> reports() {
        Map<String, AttemptReport> reports = new LinkedHashMap<>();
        bySubtask.forEach((subtaskId, diary) -> reports.put(subtaskId, diary.report()));
        return reports;
    }
}
