package io.winnow.controller.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.zk.Fence;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkflowsTest {
    @Test
    void fullBatchesForManyMinionsGoInTransactionsThatZooKeeperTakes() {
        List<List<Fence.Write>> byWorkflow = IntStream.range(0, 100)
                .mapToObj(minion -> List.of(
                        new Fence.Write("/job" + minion, false, new byte[20_000]),
                        new Fence.Write("/workflow" + minion, false, new byte[1_000])))
                .toList();

        List<List<Fence.Write>> transactions = Workflows.transactions(byWorkflow);

        assertThat(transactions).extracting(List::size).containsExactly(24, 24, 24, 24, 24, 24, 24, 24, 8);
        assertThat(transactions.stream().flatMap(List::stream))
                .containsExactlyElementsOf(
                        byWorkflow.stream().flatMap(List::stream).toList());
    }

    @Test
    void nothingToWriteIsNoTransaction() {
        assertThat(Workflows.transactions(List.of())).isEmpty();
    }
}
