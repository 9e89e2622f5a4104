package io.winnow.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.winnow.cli.text.Display;
import io.winnow.cli.text.Text;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A command's result goes to standard output, as text or as one JSON value. All else goes to standard error. */
public record Output(Surroundings surroundings, boolean json) {
    public void result(Object value, List<String> inWords) throws IOException {
        write(surroundings.out(), json ? pretty(value) : inWords);
    }

    public void warn(String message) throws IOException {
        write(surroundings.err(), List.of("winnow: " + message));
    }

    public void warnOfEach(List<String> messages) throws IOException {
        for (String message : messages) {
            warn(message);
        }
    }

    public Display progress() {
        return new Display(new PrintWriter(surroundings.err(), false, UTF_8), surroundings.kind());
    }

    /** ASCII only, so that no escaping for the terminal can change what it says. */
    static List<String> pretty(Object value) throws IOException {
        return Json.MAPPER
                .writerWithDefaultPrettyPrinter()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(value)
                .lines()
                .toList();
    }

    /** Lines under a heading whose words are the columns, or the one sentence if there are no rows. */
    static <T> List<String> table(
            String heading, List<T> items, Function<T, List<@Nullable Object>> cells, String ifEmpty) {
        List<List<? extends @Nullable Object>> rows = new ArrayList<>();
        rows.add(List.of(heading.split(" ")));
        items.forEach(item -> rows.add(cells.apply(item)));
        return items.isEmpty() ? List.of(ifEmpty) : Text.columns(rows);
    }

    static List<@Nullable Object> row(@Nullable Object... cells) {
        return Arrays.<@Nullable Object>asList(cells);
    }

    private static void write(OutputStream stream, List<String> lines) throws IOException {
        stream.write(lines.stream()
                .map(line -> Text.safe(line) + "\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8));
        stream.flush();
    }
}
