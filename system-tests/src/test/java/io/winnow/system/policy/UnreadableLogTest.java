package io.winnow.system.policy;

import static io.winnow.system.policy.FailuresTest.appendEach;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Api;
import io.winnow.system.support.Damage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UnreadableLogTest extends OnSharedCluster {
    @Test
    void aTableWhoseLogIsDamagedIsNamedAndHoldsUpNoOther() throws IOException {
        TestTable broken = upsertTable().create();
        TestTable sound = upsertTable().create();
        appendEach(sound, 2);
        Path commit = broken.file(broken.append("a,1,x")).getParent().resolveSibling("log/000000000001.commit");
        byte[] bytes = Files.readAllBytes(commit);
        try (DirectoryStream<Path> copies = Files.newDirectoryStream(commit.getParent(), "000000000001*")) {
            for (Path copy : copies) {
                Damage.flipByte(copy);
            }
        }
        try {
            cluster.controller().restart(Map.of());

            assertThat(Api.texts(api().get("/tables").ok().json().get("unreadable")))
                    .containsExactly(broken.name());
            assertThat(api().get(broken.path()).error(500, "DAMAGED_STORE"))
                    .contains(commit.getFileName().toString());
            assertThat(sound.merge()).hasSize(1);
        } finally {
            Files.write(commit, bytes);
            Api.waitFor("the log to load again")
                    .until(() -> api().get(broken.path()).status() == 200);
        }
    }
}
