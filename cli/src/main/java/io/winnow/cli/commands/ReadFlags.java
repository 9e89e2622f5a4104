package io.winnow.cli.commands;

import io.winnow.table.config.ReadOptions;
import io.winnow.table.error.WinnowException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@link ReadOptions} as flags: {@code dateOrder} is {@code --date-order}. */
public final class ReadFlags implements IModelTransformer {
    /** Each flag's value and description. The options that exist only for Pinot's configs have no flag. */
    private static final Map<String, String> FLAGS = new TreeMap<>(Map.ofEntries(
            Map.entry("charset", "NAME The encoding of text. Default: UTF-8, or by the byte-order mark."),
            Map.entry("dateOrder", "ORDER DMY, MDY or YMD, for dates such as 03/04/2024."),
            Map.entry(
                    "dateFormat",
                    "FORMAT A Joda pattern, epochSeconds, epochMillis, epochMicros, epochNanos or excel."),
            Map.entry("timeZone", "ZONE The zone of times that name none. Default: UTC."),
            Map.entry("decimalMark", "MARK point or comma, for numbers such as 1,234."),
            Map.entry("nullStringValue", "TEXT A CSV cell that stands for null."),
            Map.entry("delimiter", "CHAR Between CSV cells. Default: the comma, semicolon, tab or | of the header."),
            Map.entry("header", "NAMES The columns of CSV that has no header, such as id,name."),
            Map.entry("skipHeader", "SWITCH Drop the file's own header for that of --header."),
            Map.entry("skipRows", "COUNT Lines to leave out at the top of CSV."),
            Map.entry("skipTotals", "BOOLEAN Whether CSV rows that start with a word such as Total are left out."),
            Map.entry("commentMarker", "CHAR Starts a CSV line that is no row."),
            Map.entry("quoteCharacter", "CHAR Around CSV cells, or none. Default: the double quote."),
            Map.entry("escapeCharacter", "CHAR Before a quote or delimiter that is part of a CSV cell."),
            Map.entry("multiValueDelimiter", "CHAR Between the items of a list in a CSV cell. Default: a semicolon."),
            Map.entry("multiValueDelimiterEnabled", "BOOLEAN Whether such cells are split. Default: true."),
            Map.entry(
                    "ignoreSurroundingSpaces", "BOOLEAN Trim unquoted CSV cells. Default: as the header is spaced.")));

    private static final String NAMES = "(" + String.join("|", FLAGS.keySet()) + ")";
    private static final Pattern IN_MESSAGE = Pattern.compile("(?<= )" + NAMES + "(?==)|--" + NAMES + "\\b");

    @Override
    public CommandSpec transform(CommandSpec command) {
        FLAGS.forEach((name, help) -> {
            String[] labelAndDescription = help.split(" ", 2);
            boolean isSwitch = labelAndDescription[0].equals("SWITCH");
            command.addOption(OptionSpec.builder(flag(name))
                    .type(isSwitch ? Boolean.class : String.class)
                    .arity(isSwitch ? "0" : "1")
                    .paramLabel(labelAndDescription[0])
                    .description(labelAndDescription[1])
                    .build());
        });
        return command;
    }

    /**
     * The flags that were given, by the names of their options.
     *
     * @throws WinnowException for bad usage, if {@link ReadOptions#parse} refuses them
     */
    static Map<String, String> given(CommandSpec command) {
        Map<String, String> given = new TreeMap<>();
        for (String name : FLAGS.keySet()) {
            Object value = command.findOption(flag(name)).getValue();
            if (value != null) {
                given.put(name, value.toString());
            }
        }
        try {
            ReadOptions.parse(given, "--");
        } catch (IllegalArgumentException e) {
            throw ClientCommand.badUsage(respell(String.valueOf(e.getMessage())));
        }
        return given;
    }

    /** The message, with the options that it names written as flags. */
    static String respell(String message) {
        return IN_MESSAGE
                .matcher(message)
                .replaceAll(match -> flag(match.group().replace("--", "")));
    }

    static String flag(String name) {
        return "--" + name.replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
    }
}
