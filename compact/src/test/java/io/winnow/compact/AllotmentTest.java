package io.winnow.compact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class AllotmentTest {
    @Test
    void aLoneOrDominantFolderGetsAllThreadsAndTheNextWaits() throws Exception {
        assertThat(new Allotment(8, new long[] {5}).take(0)).isEqualTo(8);
        Allotment allotment = new Allotment(2, new long[] {99, 1});

        assertThat(allotment.take(0)).isEqualTo(2);
        assertWaits(allotment, 1);
        allotment.giveBack(2);
        assertThat(allotment.take(1)).isEqualTo(2);
    }

    @Test
    void equalFoldersShareTheThreadsInTurn() throws Exception {
        Allotment allotment = new Allotment(8, new long[] {10, 10, 10});

        assertWaits(allotment, 1);
        assertThat(List.of(allotment.take(0), allotment.take(1), allotment.take(2)))
                .containsExactly(3, 3, 2);
    }

    @Test
    void manyFoldersGetAThreadEach() throws Exception {
        Allotment allotment = new Allotment(2, new long[] {3, 2, 2, 2, 2});

        assertThat(List.of(allotment.take(0), allotment.take(1))).containsExactly(1, 1);
        assertWaits(allotment, 2);
    }

    /** Only a call that waits notices an interrupt. */
    private static void assertWaits(Allotment allotment, int folder) {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> allotment.take(folder)).isInstanceOf(InterruptedException.class);
    }
}
