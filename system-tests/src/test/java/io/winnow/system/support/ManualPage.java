package io.winnow.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A page under docs/, whose JSON examples tests run as they stand. */
public record ManualPage(String fileName) {
    private static final Pattern JSON_BLOCK = Pattern.compile("(?s)```json\n(.*?)```");

    /** The page's JSON block at this position, counted from 0. */
    public String json(int position) {
        try {
            return JSON_BLOCK
                    .matcher(Files.readString(Path.of("..", "docs", fileName)))
                    .results()
                    .toList()
                    .get(position)
                    .group(1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Creates the example's schema, and the table that a block of this page configures. */
    public JsonNode createFlights(Api api, int position) throws IOException {
        api.createSchema(Files.readString(Path.of("..", "examples", "flights", "schema.json")));
        return api.createTable(json(position));
    }

    /** Appends the example's 31,678 flights to a table, in file order. */
    public static void appendFlights(Api api, String table, int batches) throws IOException {
        List<String> lines = Files.readAllLines(Path.of("..", "examples", "flights", "2001-01-01_02.csv"));
        int rows = lines.size() - 1;
        for (int batch = 0; batch < batches; batch++) {
            List<String> part = lines.subList(1 + rows * batch / batches, 1 + rows * (batch + 1) / batches);
            api.append(table, "text/csv", (lines.get(0) + "\n" + String.join("\n", part)).getBytes(UTF_8));
        }
    }
}
