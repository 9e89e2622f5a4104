package io.winnow.system.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cli.Main;
import io.winnow.cli.commands.Surroundings;
import io.winnow.cli.text.Display;
import io.winnow.system.support.Api;
import io.winnow.system.support.ManualPage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransformsAndInferTest extends ModelTest {
    @Test
    void theManualsExampleRunsAndOutlivesABadSchemaChange() {
        ManualPage page = new ManualPage("transforms.md");
        api().createSchema(page.json(0));
        assertThat(api().post("/tables", page.json(1).replace("toDateTime", "dateTrunc"))
                        .error(400, "UNSUPPORTED_SETTING"))
                .contains("no function dateTrunc");
        api().createTable(page.json(1));

        JsonNode answer = api().append("orders", page.json(2));
        assertThat(answer.get("rows").asInt()).isEqualTo(1);
        assertThat(answer.get("filteredRows").asInt()).isEqualTo(1);
        assertThat(answer.has("ignoredColumns")).isFalse();
        assertThat(api().rows("orders")).containsExactly(Api.json(page.json(3)));

        assertThat(api().put("/schemas/orders?force=true", page.json(0).replace("\"city\"", "\"town\""))
                        .error(400, "INVALID_TABLE_CONFIG"))
                .contains("orders_REALTIME would not work", "\"city\"");
        assertThat(api().post("/tables/orders/rows", "text/csv", "Order No,placed\n9,soon\n".getBytes(UTF_8))
                        .error(400, "INVALID_ROW"))
                .startsWith("Line 2, column \"ordered\": fromDateTime cannot take \"soon\"");
        assertThat(winnow().withInput("channel\ndemo\n")
                        .run("ingest orders --format csv")
                        .ok()
                        .out())
                .contains("0 rows", "filter left out 1 row");
    }

    @Test
    void whatInferWritesIsAcceptedAndLoadsTheSample(@TempDir Path home) throws IOException {
        Path sample = Files.writeString(home.resolve("sales.csv"), """
                Sales in April
                ;Order No;zip;Betrag (€);Datum
                0;7;01234;1.234,50;03.04.2024
                1;8;90210;0,5;25.04.2024
                """);
        Surroundings quiet = new Surroundings(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                System.err,
                Display.Kind.PIPE,
                Clock.systemUTC());

        assertThat(Main.run(quiet, "infer", sample.toString(), "--key", "order no", "--out", home.toString()))
                .isZero();
        assertThat(winnow().run(
                                "tables create --schema",
                                home.resolve("schema.json"),
                                "--config",
                                home.resolve("table.json"))
                        .ok()
                        .err())
                .isEmpty();
        winnow().run("ingest sales --date-order=DMY", sample).ok();

        assertThat(api().rows("sales")).containsExactlyElementsOf(Api.items(Api.json("""
                [{"column_1":0,"Order No":7,"zip":"01234","Betrag (€)":1234.5,"Datum":"2024-04-03T00:00:00Z"},
                 {"column_1":1,"Order No":8,"zip":"90210","Betrag (€)":0.5,"Datum":"2024-04-25T00:00:00Z"}]""")));
    }
}
