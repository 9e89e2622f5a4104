package io.winnow.system.failover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.system.support.Api;
import io.winnow.system.support.Damage;
import io.winnow.system.support.Noise;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import org.junit.jupiter.api.Test;

class ForwardingTest extends OnSharedCluster {
    @Test
    void aStandbyPassesOnBodiesHeadersAndRefusals() throws IOException {
        Api standby = cluster.startController().api();
        TestTable table = upsertTable();
        standby.createSchema(table.schemaJson());
        standby.createTable(table.configJson());
        byte[] rows = ("key,seq,payload\n" + String.join("\n", Noise.rows("k", 8_000, 300))).getBytes(UTF_8);

        standby.append(table.name(), "text/csv", rows);
        Reply export = standby.getWhenReady(table.path() + "/rows");

        assertThat(export.text().lines()).hasSize(8_000);
        assertThat(export.body())
                .isEqualTo(api().getWhenReady(table.path() + "/rows").body());
        assertThat(export.header("Winnow-Version")).isNotBlank();
        standby.post("/tables/absent/rows", "text/csv", rows).error(404, "NOT_FOUND");
        standby.post("/schemas", Api.JSON, rows).error(413, "TOO_LARGE");
        standby.send(standby.request("/tables").header("Winnow-Forwarded-For", "127.0.0.1"))
                .error(503, "NOT_READY");
    }

    @Test
    void anExportThatBreaksOffAtTheLeaderBreaksOffThroughAStandby() throws IOException {
        Api standby = cluster.startController().api();
        TestTable table = keylessTable().create();
        table.append(Noise.rows("sound", 500, 1_000));
        Damage.flipByte(table.file(table.append(Noise.rows("damaged", 50, 1_000))));

        assertThatThrownBy(() -> standby.get(table.path() + "/rows")).isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void anEditThroughAStandbyKeepsItsAuthor() throws IOException {
        Api standby = cluster.startController().api();
        TestTable table = upsertTable().create();

        standby.send(standby.request(table.path())
                        .header("Winnow-Author", "on-call")
                        .PUT(HttpRequest.BodyPublishers.ofString(table.configJson())))
                .ok();

        assertThat(standby.get(table.path() + "/configHistory")
                        .ok()
                        .json()
                        .at("/0/audit/author")
                        .asText())
                .isEqualTo("on-call");
    }
}
