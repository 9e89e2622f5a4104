package io.winnow.cli;

import io.winnow.spi.settings.Setting;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.secret.Secrets;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Option;

/** The {@code -c} option. */
final class PropertiesFile {
    private static final Logger LOG = LoggerFactory.getLogger(PropertiesFile.class);

    @Option(
            names = {"-c", "--conf"},
            paramLabel = "FILE",
            defaultValue = "${env:WINNOW_CONF}",
            description = "A file of key=value lines, in UTF-8. Default: the variable WINNOW_CONF.")
    @Nullable
    Path file;

    /** Warns of each key that is not among the honoured ones. */
    Map<String, String> read(List<Setting<?>> honoured) {
        Map<String, String> properties = readAll();
        Set<String> keys = honoured.stream().map(Setting::key).collect(Collectors.toSet());
        List<String> others =
                properties.keySet().stream().filter(key -> !keys.contains(key)).toList();
        if (!others.isEmpty()) {
            LOG.warn("This command does not honour these properties of {}: {}", file, String.join(", ", others));
        }
        return properties;
    }

    Map<String, String> readAll() {
        return file == null || file.toString().isEmpty() ? Map.of() : load(file);
    }

    /** Logs the value that each property has, given or by default. */
    static void logEffective(List<Setting<?>> honoured, Map<String, String> given) {
        Map<String, String> effective = new TreeMap<>();
        for (Setting<?> setting : honoured) {
            Optional.ofNullable(given.get(setting.key()))
                    .or(setting::defaultText)
                    .ifPresent(value -> effective.put(setting.key(), value.strip()));
        }
        LOG.info("Properties: {}", Secrets.mask(effective));
    }

    private static Map<String, String> load(Path file) {
        Properties parsed = new Properties();
        try {
            // Windows editors start a UTF-8 file with a mark that would become part of the first key.
            parsed.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
        } catch (FileSystemException e) {
            throw invalid(file, FileProblems.inWords(e), e);
        } catch (CharacterCodingException e) {
            throw invalid(file, "it is not UTF-8; save it as UTF-8", e);
        } catch (IOException e) {
            throw invalid(file, Files.isDirectory(file) ? "it is a folder" : String.valueOf(e.getMessage()), e);
        } catch (IllegalArgumentException e) {
            throw invalid(file, "a backslash starts an escape; write each backslash of a path twice", e);
        }
        Map<String, String> properties = new TreeMap<>();
        parsed.stringPropertyNames().forEach(key -> properties.put(key, parsed.getProperty(key)));
        if (properties.keySet().stream().anyMatch(key -> key.indexOf('\0') >= 0)) {
            throw invalid(file, "it is not UTF-8; save it as UTF-8", null);
        }
        return properties;
    }

    private static WinnowException invalid(Path file, String why, @Nullable Exception cause) {
        return new WinnowException(ErrorCode.INVALID_PROPERTY, "Cannot read " + file + ": " + why + ".", cause);
    }
}
