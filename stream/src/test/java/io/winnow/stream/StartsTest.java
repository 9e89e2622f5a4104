package io.winnow.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.table.commit.StreamSteps;
import io.winnow.table.config.StreamConfig.StartingPoint;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StartsTest {
    private final FakeTopic topic = new FakeTopic(3);

    @BeforeEach
    void fill() {
        topic.send(0, "a", "b", "c", "d");
        topic.send(1, "a", "b", "c");
        topic.send(2, "a");
        topic.firstOffsets.put(0, 2L);
    }

    @Test
    void aPartitionWithNothingThatLateStartsAtItsEnd() {
        assertThat(find(StartingPoint.at(Instant.ofEpochMilli(2)), null)).containsExactly(2L, 2L, 1L);
    }

    @Test
    void availableMovesOnlyTheOffsetsThatAreOutOfRange() {
        Map<Integer, Long> stored = Map.of(0, 1L, 1, 2L, 2, 9L);

        assertThat(find(StartingPoint.AVAILABLE, new StreamSteps.Found(topic.id, stored)))
                .containsExactly(2L, 2L, 1L);
        assertThat(find(StartingPoint.AVAILABLE, new StreamSteps.Found("another", stored)))
                .containsExactly(2L, 0L, 0L);
    }

    @Test
    void largestIsFixedInTimeIfItCannotBeFoundNow() {
        Instant now = Instant.ofEpochSecond(1_000);
        Problem down = new Problem(Problem.Code.BROKER_UNREACHABLE, "");
        Problem missing = new Problem(Problem.Code.TOPIC_MISSING, "");

        assertThat(Starts.deferred(StartingPoint.LARGEST, down, now)).isEqualTo(StartingPoint.at(now));
        assertThat(Starts.deferred(StartingPoint.LARGEST, missing, now)).isEqualTo(StartingPoint.SMALLEST);
        assertThat(Starts.deferred(StartingPoint.SMALLEST, down, now)).isEqualTo(StartingPoint.SMALLEST);
    }

    private Collection<Long> find(StartingPoint point, StreamSteps.Found stored) {
        return Starts.find(topic.client(), point, stored).offsets().values();
    }
}
