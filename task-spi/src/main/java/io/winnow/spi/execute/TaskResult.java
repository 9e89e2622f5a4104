package io.winnow.spi.execute;

import java.util.List;
import java.util.Map;

/**
 * What to commit.
 *
 * @param namePrefix letters and digits; outputs are named {@code <prefix>__<table>__<partition>__<epoch ms>__<n>}
 * @param inputMetadata if not empty, the inputs stay as they are and gain these entries
 * @param kept what the outputs share with the inputs, if rows were combined. Copies are held to all their values
 */
public record TaskResult(String namePrefix, List<Output> outputs, Map<String, String> inputMetadata, List<Kept> kept) {
    public TaskResult {
        if (!namePrefix.matches("[A-Za-z0-9]{1,40}")) {
            throw new IllegalArgumentException(
                    "A name prefix is 1 to 40 letters and digits, not \"" + namePrefix + "\"");
        }
        if (!outputs.isEmpty() && !inputMetadata.isEmpty()) {
            throw new IllegalArgumentException("A result either has outputs or leaves its inputs unchanged");
        }
        outputs = List.copyOf(outputs);
        inputMetadata = Map.copyOf(inputMetadata);
        kept = List.copyOf(kept);
    }

    /** The outputs take the inputs' place. */
    public TaskResult(String namePrefix, List<Output> outputs) {
        this(namePrefix, outputs, Map.of(), List.of());
    }

    public TaskResult keeping(List<Kept> measures) {
        return new TaskResult(namePrefix, outputs, inputMetadata, measures);
    }

    /** The inputs need no rewrite. The entries, at least one, record that, so that the next plan passes them over. */
    public static TaskResult unchanged(Map<String, String> metadata) {
        if (metadata.isEmpty()) {
            throw new IllegalArgumentException("Record something on unchanged inputs, or they are planned again");
        }
        return new TaskResult("unchanged", List.of(), metadata, List.of());
    }
}
