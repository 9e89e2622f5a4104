package io.winnow.spi.execute;

import java.util.List;

/**
 * What to commit.
 *
 * @param namePrefix letters and digits; outputs are named {@code <prefix>__<table>__<partition>__<epoch ms>__<n>}
 */
public record TaskResult(String namePrefix, List<Output> outputs) {
    public TaskResult {
        if (!namePrefix.matches("[A-Za-z0-9]{1,40}")) {
            throw new IllegalArgumentException(
                    "A name prefix is 1 to 40 letters and digits, not \"" + namePrefix + "\"");
        }
        outputs = List.copyOf(outputs);
    }
}
