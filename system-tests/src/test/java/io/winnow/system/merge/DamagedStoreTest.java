package io.winnow.system.merge;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.access.Login;
import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.http.HttpTransport;
import io.winnow.cluster.http.Leader;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.system.support.Api;
import io.winnow.system.support.Damage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.TestServer;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A server that has to rebuild meets a file that is bad in the deep store. */
class DamagedStoreTest extends OnSharedCluster {
    private TestTable table;
    private String segment;
    private Path file;

    @BeforeEach
    void loadOneSegment() {
        table = upsertTable().create();
        segment = table.append("a,1,x", "b,1,x");
        table.replicas().agreedBitmaps();
        file = table.file(segment);
    }

    @Test
    void itTakesAnotherServersCopy() throws IOException {
        byte[] sound = Files.readAllBytes(file);
        Damage.flipByte(file);

        cluster.servers().get(0).rebuild();

        assertThat(table.replicas().agreedBitmaps()).isEqualTo(Map.of(segment, List.of(0, 1)));
        assertThat(cluster.servers().get(0).copyOf(file)).hasBinaryContent(sound);
    }

    @Test
    void withNoSoundCopyReadsNameTheFileUntilItIsRestored() throws IOException {
        byte[] sound = Files.readAllBytes(file);
        Damage.flipByte(file);
        cluster.stopServers();
        for (TestServer server : cluster.servers()) {
            Files.delete(server.copyOf(file));
        }
        cluster.rebuildServers();

        Reply refused = Api.waitFor("a server to find the damage")
                .until(() -> api().get(table.path() + "/rows"), reply -> reply.status() != 503);
        assertThat(refused.json().get("errorCode").asText()).isEqualTo("DAMAGED_STORE");
        assertThat(refused.text()).contains(segment, file.getFileName().toString());

        Files.write(file, sound);
        Api.waitFor("reads to work")
                .until(() -> api().get(table.path() + "/rows").status() == 200);
        assertThat(table.visible()).containsExactly("a=x", "b=x");
    }

    @Test
    void serversAreToldToKeepTheirCopies() throws IOException {
        Path copies = cluster.servers().get(0).copyOf(file).getParent();
        PartitionId partition = HelixNames.partitionOf(copies.getFileName().toString());
        ControllerClient controller =
                new ControllerClient(HttpTransport.of(Login.NONE), () -> new Leader(api().url(), 0));
        assertThat(controller.isSound(partition)).isTrue();

        Damage.flipByte(file);
        assertThat(controller.isSound(partition)).isFalse();
        Files.delete(file);
        assertThat(controller.isSound(partition)).isFalse();
    }

    @Test
    void aDeleteWithAMisspeltFilterDeletesNothing() {
        Reply reply = api().delete("/segments/" + table.name() + "?type=REALTIME&segmentNames=other");

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.text()).contains("no parameter segmentNames", "segments");
        assertThat(table.segments()).containsExactly(segment);
    }
}
