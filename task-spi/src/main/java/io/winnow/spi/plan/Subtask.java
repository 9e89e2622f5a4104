package io.winnow.spi.plan;

import java.util.List;
import java.util.Map;

/**
 * Work for one executor.
 *
 * @param inputs names of segments of one partition, in the order in which the executor reads them
 * @param parameters handed to the executor as they are
 */
public record Subtask(List<String> inputs, Map<String, String> parameters) {
    public Subtask {
        inputs = List.copyOf(inputs);
        parameters = Map.copyOf(parameters);
    }
}
