package io.winnow.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.cluster.access.Login;
import io.winnow.cluster.http.HttpTransport;
import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.server.fold.IndexMemory;
import io.winnow.server.fold.PartitionFold;
import io.winnow.spi.data.TableType;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Step;
import io.winnow.table.state.TableRef;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplicaTest {
    @Test
    void aPartitionWithoutRoomForItsIndexNamesTheLimitAndLeavesTheControllerAlone(@TempDir Path folder) {
        IndexMemory.Share memory = new IndexMemory(1, "the.limit").newShare();
        assertThatThrownBy(() -> new PartitionFold(memory).apply(new Step.Rules(1, null), null))
                .hasMessageContaining("Raise the.limit");
        ControllerClient controller = new ControllerClient(HttpTransport.of(Login.NONE), () -> {
            throw new AssertionError("The controller was asked");
        });
        TableRef table = new TableRef(new TableName("t", TableType.REALTIME), "id", 0);
        Replica replica = new Replica(new PartitionId(table, 0), folder, new Sources(controller, null), memory);

        assertThatThrownBy(replica::maintain).hasMessageContaining("Raise the.limit");
        assertThatThrownBy(() -> replica.latest(1))
                .hasMessageContaining("Raise the.limit")
                .isInstanceOfSatisfying(
                        WinnowException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.NOT_READY));
    }
}
