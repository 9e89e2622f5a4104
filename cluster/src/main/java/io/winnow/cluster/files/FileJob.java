package io.winnow.cluster.files;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.plan.Subtask;
import io.winnow.table.commit.FileSteps;
import io.winnow.table.config.FileKeys;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One file to load, as a subtask's record holds it.
 *
 * @param stamp of the file when it was planned
 * @param readerKeys with their prefix
 * @param fingerprint changes with anything that could make a refused file load
 */
public record FileJob(
        String uri, long bytes, String stamp, String contentType, Map<String, String> readerKeys, String fingerprint) {
    private static final String BYTES = "fileBytes";
    private static final String STAMP = "fileStamp";
    private static final String CONTENT_TYPE = "contentType";

    public static FileJob of(String uri, Map<String, String> parameters) {
        return new FileJob(
                uri,
                Long.parseLong(requireNonNull(parameters.get(BYTES))),
                requireNonNull(parameters.get(STAMP)),
                requireNonNull(parameters.get(CONTENT_TYPE)),
                FileKeys.readerKeys(parameters),
                requireNonNull(parameters.get(FileSteps.FINGERPRINT)));
    }

    public Subtask subtask() {
        Map<String, String> parameters = new TreeMap<>(readerKeys);
        parameters.put(BYTES, Long.toString(bytes));
        parameters.put(STAMP, stamp);
        parameters.put(CONTENT_TYPE, contentType);
        parameters.put(FileSteps.FINGERPRINT, fingerprint);
        return new Subtask(List.of(uri), parameters);
    }
}
