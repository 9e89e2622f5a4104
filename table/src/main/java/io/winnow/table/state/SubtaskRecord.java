package io.winnow.table.state;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A unit of work. Until it is final, it is the claim on its inputs. */
public record SubtaskRecord(int partition, List<String> inputs, Map<String, String> parameters, SubtaskStatus status) {
    /** That of a subtask that loads a file, or publishes the table. */
    public static final int ANY_PARTITION = -1;

    public SubtaskRecord {
        inputs = List.copyOf(inputs);
        parameters = Collections.unmodifiableMap(new TreeMap<>(parameters));
    }
}
