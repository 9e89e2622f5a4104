package io.winnow.controller.files;

import io.winnow.cluster.files.FilePaths;
import io.winnow.ingest.FileTypes;
import io.winnow.spi.settings.Setting;
import io.winnow.table.config.FileKeys;
import io.winnow.table.error.WinnowException;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Which of a folder's files are loaded, and how they are read.
 *
 * @param contentType that of every file, if their names are not to decide
 * @param included tests a URI, as does {@code excluded}
 */
public record FileSource(
        Optional<String> contentType,
        Map<String, String> readerKeys,
        Predicate<String> included,
        Predicate<String> excluded) {
    /** @throws IllegalArgumentException with a whole sentence */
    public static FileSource parse(Map<String, String> map) {
        map.forEach((key, value) -> FileKeys.whyRefused(key, value).ifPresent(why -> {
            throw new IllegalArgumentException(why);
        }));
        FileKeys.readOptions(map);
        try {
            return new FileSource(
                    FileKeys.find(map, FileKeys.FORMAT).map(FileTypes::ofInputFormat),
                    FileKeys.readerKeys(map),
                    pattern(map, FileKeys.INCLUDE).orElse(uri -> true),
                    pattern(map, FileKeys.EXCLUDE).orElse(uri -> false));
        } catch (WinnowException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    public Optional<String> contentTypeOf(String name) {
        return contentType.or(() -> FileTypes.ofFileName(name));
    }

    private static Optional<Predicate<String>> pattern(Map<String, String> map, Setting<String> setting) {
        return FileKeys.find(map, setting).map(text -> {
            String problem = "it must start with glob: or regex:";
            try {
                if (text.startsWith("regex:")) {
                    Pattern regex = Pattern.compile(text.substring("regex:".length()));
                    return uri -> regex.matcher(FilePaths.plain(uri)).matches();
                }
                if (text.startsWith("glob:file:") || text.matches("glob:(?!.*\\*\\*)[^/]*")) {
                    problem = "it can never match a whole path, such as /data/a.csv";
                } else if (text.startsWith("glob:")) {
                    // A path has no double slash, not even after a scheme.
                    PathMatcher glob = FileSystems.getDefault().getPathMatcher(text.replace(InputRoots.S3, "s3:/"));
                    return uri -> glob.matches(asPath(FilePaths.plain(uri)));
                }
            } catch (PatternSyntaxException e) {
                problem = e.getDescription();
            }
            throw new IllegalArgumentException(
                    "%s is \"%s\": %s. Write, for example, glob:**/*.csv.".formatted(setting.key(), text, problem));
        });
    }

    /** Under the C locale a path holds only ASCII, and a key may hold anything. */
    private static Path asPath(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            return Path.of(name.replaceAll("[^ -~]", "?"));
        }
    }
}
