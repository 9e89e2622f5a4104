package io.winnow.table.state;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A unit of work. Until it is final, it is the claim on its inputs. */
public record SubtaskRecord(int partition, List<String> inputs, Map<String, String> parameters, SubtaskStatus status) {
    public SubtaskRecord {
        inputs = List.copyOf(inputs);
        parameters = Collections.unmodifiableMap(new TreeMap<>(parameters));
    }
}
