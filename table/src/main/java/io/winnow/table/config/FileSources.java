package io.winnow.table.config;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A table's {@code batchConfigMaps}. Only a controller can tell whether they may be read, so it checks their values.
 *
 * @param maps each has an {@code inputDirURI}, and only the keys that {@link FileKeys} honours
 */
public record FileSources(List<Map<String, String>> maps) {
    public static final FileSources NONE = new FileSources(List.of());

    /** The one task type whose inputs are files and not segments. */
    public static final String TASK_TYPE = "SegmentGenerationAndPushTask";

    public FileSources {
        maps = maps.stream()
                .map(map -> Collections.unmodifiableMap(new TreeMap<>(map)))
                .toList();
    }

    static FileSources parse(Section batch) {
        List<Map<String, String>> maps = new ArrayList<>();
        for (Section source : batch.sections("batchConfigMaps")) {
            Map<String, String> map = honoured(source);
            if (FileKeys.find(map, FileKeys.DIRECTORY).isPresent()) {
                maps.add(map);
            } else {
                source.warn(FileKeys.DIRECTORY.key(), "is not set, so this map loads nothing");
            }
        }
        return new FileSources(maps);
    }

    private static Map<String, String> honoured(Section source) {
        Map<String, String> map = new TreeMap<>();
        for (String key : source.keys()) {
            Optional<String> ignored = FileKeys.whyIgnored(key);
            String value = ignored.isPresent() || FileKeys.isHonoured(key) ? source.text(key) : null;
            if (value == null) {
                continue;
            }
            FileKeys.whyRefused(key, value).ifPresent(why -> {
                throw new WinnowException(ErrorCode.UNSUPPORTED_SETTING, "batchConfigMaps: " + why);
            });
            ignored.ifPresentOrElse(reason -> source.ignore(reason, key), () -> map.put(key, value));
        }
        return map;
    }
}
