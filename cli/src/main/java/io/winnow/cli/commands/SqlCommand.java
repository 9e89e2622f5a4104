package io.winnow.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Text;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sql", description = "Run one SELECT over the tables, in DuckDB's SQL.")
public final class SqlCommand extends ClientCommand {
    @Parameters(paramLabel = "QUERY", description = "The query, or - to read it from standard input.")
    String query = "";

    @Option(names = "--skip-upsert", description = "Show every stored row, superseded and deleted ones too.")
    boolean skipUpsert;

    @Override
    protected int run(WinnowClient client, Output output) throws IOException {
        String text = query.equals("-")
                ? new String(surroundings().in().readAllBytes(), UTF_8).replaceFirst("^\\uFEFF", "")
                : query;
        JsonNode answer = client.sql(text, skipUpsert ? "skipUpsert=true" : "");
        if (!answer.path("exceptions").isEmpty()) {
            output.warn(answer.at("/exceptions/0/message").asText());
            output.result(answer, List.of());
            return FAILED;
        }
        List<List<String>> lines = Stream.concat(
                        Stream.of(answer.at("/resultTable/dataSchema/columnNames")),
                        answer.at("/resultTable/rows").valueStream())
                .map(row -> row.valueStream().map(SqlCommand::cell).toList())
                .toList();
        output.result(answer, Text.columns(lines));
        return OK;
    }

    private static String cell(JsonNode value) {
        if (value.isNull()) {
            return "NULL";
        }
        return value.isArray() ? value.toString() : value.asText();
    }
}
