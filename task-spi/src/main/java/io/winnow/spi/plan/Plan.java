package io.winnow.spi.plan;

import java.util.List;

/**
 * What a generator decided.
 *
 * @param subtasks most urgent first; no two may share an input
 * @param drop names of segments with no valid row. The framework checks that again and refuses any other.
 * @param skipped why each remaining segment is left alone
 */
public record Plan(List<Subtask> subtasks, List<String> drop, List<Skip> skipped) {
    public Plan {
        subtasks = List.copyOf(subtasks);
        drop = List.copyOf(drop);
        skipped = List.copyOf(skipped);
    }
}
