package io.winnow.tasks.layout.fold;

import io.winnow.spi.settings.TaskSettings;
import java.time.Duration;

/** Where a folded segment ends. */
record Limits(long rows, long bytes, Duration time) {
    /** For a table that has lost its stream, and still has the task. */
    private static final Duration TIME_WITHOUT_STREAM = Duration.ofHours(6);

    static Limits from(TaskSettings settings) {
        return new Limits(
                settings.find(StreamFoldTask.MAX_ROWS).orElse((long) Integer.MAX_VALUE),
                settings.find(StreamFoldTask.MAX_BYTES).orElse(Long.MAX_VALUE),
                settings.find(StreamFoldTask.MAX_TIME).orElse(TIME_WITHOUT_STREAM));
    }
}
