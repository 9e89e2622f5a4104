package io.winnow.table.config;

import io.winnow.spi.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The keys of Pinot's batch config map, wherever it is given: in a table, with a task, or with one file. */
public final class FileKeys {
    public static final String READER_PREFIX = "recordReader.prop.";

    public static final Setting<String> DIRECTORY = Setting.text(
            "inputDirURI",
            "The folder or s3:// prefix to load from, at any depth. Given here, it takes the place of the table's batchConfigMaps.");
    public static final Setting<String> FORMAT = Setting.text(
            "inputFormat", "csv, tsv, json, jsonl, avro or parquet. By default, each file's name decides.");
    public static final Setting<String> INCLUDE = Setting.text(
            "includeFileNamePattern", "Only files whose whole path matches this glob: or regex: pattern are loaded.");
    public static final Setting<String> EXCLUDE = Setting.text(
            "excludeFileNamePattern", "Files whose whole path matches this glob: or regex: pattern are left alone.");
    public static final Setting<String> READER =
            Setting.text(READER_PREFIX + "<option>", "An option for reading rows, such as delimiter.");

    private static final List<Setting<?>> HONOURED = List.of(DIRECTORY, FORMAT, INCLUDE, EXCLUDE, READER);

    private static final String NO_EFFECT = "Has no effect: ";
    private static final String OWN_ACCESS = "files are read with the controller's own S3 settings";
    private static final List<Setting<?>> IGNORED = Stream.of(
                    ignored(
                            "segments go straight to the deep store",
                            "outputDirURI",
                            "overwriteOutput",
                            "output.fs.<key>",
                            "push.<key>"),
                    ignored("Winnow names segments itself", "segmentNameGenerator.<key>"),
                    ignored("a file without rows is no failure", "fail.on.empty.segment"),
                    ignored("the format chooses the reader", "recordReader.className", "recordReader.configClassName"),
                    ignored(OWN_ACCESS, "input.fs.className", "input.fs.prop.<key>"))
            .flatMap(settings -> settings)
            .toList();

    public static final List<Setting<?>> DECLARED =
            Stream.concat(HONOURED.stream(), IGNORED.stream()).toList();

    private FileKeys() {}

    public static boolean isHonoured(String key) {
        return HONOURED.stream().anyMatch(setting -> setting.namesIn(key).isPresent());
    }

    /** The reason, if the key is known and changes nothing. */
    public static Optional<String> whyIgnored(String key) {
        return IGNORED.stream()
                .filter(setting -> setting.namesIn(key).isPresent())
                .findFirst()
                .map(setting -> setting.description()
                        .substring(NO_EFFECT.length(), setting.description().length() - 1));
    }

    /**
     * A sentence that names the key and never its value, which may be a secret. Whoever can write a table must not be
     * able to choose where the controller's signed requests go.
     */
    public static Optional<String> whyRefused(String key, String value) {
        if (value.isEmpty()) {
            return Optional.empty();
        }
        if (key.startsWith("input.fs.prop.") && !key.equals("input.fs.prop.region")) {
            return Optional.of(key + " is not supported: " + OWN_ACCESS
                    + ", so that no table or request can choose an endpoint or hold a key. Remove it.");
        }
        if (key.equals("recordReader.className") && !value.startsWith("org.apache.pinot.")) {
            return Optional.of(key + " is not supported: only the built-in readers exist. Remove it, and set "
                    + FORMAT.key() + ".");
        }
        return Optional.empty();
    }

    /** @throws IllegalArgumentException with a whole sentence */
    public static ReadOptions readOptions(Map<String, String> map) {
        Map<String, String> bare = new TreeMap<>();
        readerKeys(map).forEach((key, value) -> bare.put(key.substring(READER_PREFIX.length()), value));
        return ReadOptions.parse(bare, READER_PREFIX);
    }

    /** As they were written: a delimiter may be a space or a tab. */
    public static Map<String, String> readerKeys(Map<String, String> map) {
        Map<String, String> chosen = new TreeMap<>(map);
        chosen.entrySet()
                .removeIf(entry -> !entry.getKey().startsWith(READER_PREFIX)
                        || entry.getValue().isEmpty());
        return chosen;
    }

    /** Blank text counts as absent. */
    public static Optional<String> find(Map<String, String> map, Setting<String> setting) {
        return Optional.ofNullable(map.get(setting.key())).map(String::strip).filter(text -> !text.isEmpty());
    }

    private static Stream<Setting<?>> ignored(String reason, String... keys) {
        return Stream.of(keys).map(key -> Setting.text(key, NO_EFFECT + reason + "."));
    }
}
