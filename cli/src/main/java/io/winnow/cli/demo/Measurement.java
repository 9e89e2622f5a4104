package io.winnow.cli.demo;

import io.winnow.cli.client.Answers.ListedFile;
import io.winnow.cli.client.WinnowClient;
import java.util.List;
import java.util.Optional;

/**
 * A table at one moment.
 *
 * @param visibleRows sorted, because a merge may change the order in which they are read
 */
record Measurement(long segments, long storedRows, long bytes, List<String> visibleRows) {
    Measurement {
        visibleRows = visibleRows.stream().sorted().toList();
    }

    static Measurement take(WinnowClient client, String table) {
        List<ListedFile> files = client.files(table);
        return new Measurement(
                files.size(),
                files.stream().mapToLong(ListedFile::rows).sum(),
                files.stream().mapToLong(ListedFile::bytes).sum(),
                client.rows(table));
    }

    /** The first row that one of the two shows more often than the other, in words. */
    Optional<String> firstChangeSince(Measurement earlier) {
        List<String> before = earlier.visibleRows;
        int index = 0;
        while (index < Math.min(before.size(), visibleRows.size())
                && before.get(index).equals(visibleRows.get(index))) {
            index++;
        }
        if (index < before.size()
                && (index == visibleRows.size() || before.get(index).compareTo(visibleRows.get(index)) < 0)) {
            return Optional.of("this row is gone: " + before.get(index));
        }
        return index < visibleRows.size()
                ? Optional.of("this row is new: " + visibleRows.get(index))
                : Optional.empty();
    }
}
