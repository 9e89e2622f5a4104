package io.winnow.spi.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a generator decided.
 *
 * @param subtasks most urgent first; no two may share an input
 * @param drop names of segments with no valid row. The framework checks that again and refuses any other.
 * @param skipped why each remaining segment is left alone
 * @param watermarks how far the work has come. They are only reported, and never read back.
 * @param rescaleTo the number of partitions that the table should have, or null to say nothing about it
 */
public record Plan(
        List<Subtask> subtasks,
        List<String> drop,
        List<Skip> skipped,
        List<Watermark> watermarks,
        @Nullable Integer rescaleTo) {
    public Plan {
        subtasks = List.copyOf(subtasks);
        drop = List.copyOf(drop);
        skipped = List.copyOf(skipped);
        watermarks = List.copyOf(watermarks);
    }

    public Plan(List<Subtask> subtasks, List<String> drop, List<Skip> skipped) {
        this(subtasks, drop, skipped, List.of(), null);
    }

    public Plan withWatermarks(List<Watermark> reported) {
        return new Plan(subtasks, drop, skipped, reported, rescaleTo);
    }

    public Plan withRescaleTo(int partitions) {
        return new Plan(subtasks, drop, skipped, watermarks, partitions);
    }
}
