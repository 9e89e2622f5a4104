package io.winnow.tasks.layout.refresh;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What the generator decided about a subtask, beyond what the layout says.
 *
 * @param cut whether the rows are cut into segments anew. If not, there is one input, and it keeps its bounds.
 * @param dropSuperseded whether superseded rows alone call for a rewrite
 */
record Job(boolean cut, boolean dropSuperseded) {
    private static final String CUT = "cut";
    private static final String DROP_SUPERSEDED = "dropSuperseded";

    static Job of(Map<String, String> parameters) {
        return new Job(
                Boolean.parseBoolean(parameters.get(CUT)), Boolean.parseBoolean(parameters.get(DROP_SUPERSEDED)));
    }

    /** With the reasons for the subtask: {@code differs} for programs, and {@code why} for people. */
    Map<String, String> parameters(List<Difference> reasons) {
        return Map.of(
                CUT,
                Boolean.toString(cut),
                DROP_SUPERSEDED,
                Boolean.toString(dropSuperseded),
                "differs",
                reasons.stream().map(Difference::aspect).distinct().collect(Collectors.joining(",")),
                "why",
                reasons.stream().map(Difference::sentence).distinct().collect(Collectors.joining(" ")));
    }
}
