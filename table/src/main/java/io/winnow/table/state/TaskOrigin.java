package io.winnow.table.state;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a task came about.
 *
 * @param overrides settings that came with the request, and win over the table's
 * @param deferred whether it waits until someone asks for it to be executed
 */
public record TaskOrigin(String triggeredBy, RunMark mark, Map<String, String> overrides, boolean deferred) {
    public TaskOrigin {
        overrides = Collections.unmodifiableMap(new TreeMap<>(overrides));
    }
}
