package io.winnow.tasks.layout.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class CutterTest {
    @Test
    void cutsEvenly() {
        assertThat(cut(SegmentSize.near(100), List.of(149))).containsExactly(149L);
        assertThat(cut(SegmentSize.near(100), List.of(310))).containsExactly(104L, 103L, 103L);
        assertThat(cut(SegmentSize.atMost(100), List.of(101))).containsExactly(51L, 50L);
        assertThat(cut(SegmentSize.near(100), Collections.nCopies(310, 1))).containsExactly(104L, 103L, 103L);
    }

    @Test
    void cutsAtTheNearestChangeOfValue() {
        assertThat(cut(SegmentSize.near(100), List.of(60, 30, 40, 70, 100))).containsExactly(90L, 110L, 100L);
    }

    @Property
    void noSegmentPassesTheMaximumAndOnlyAValueThatDoesIsDivided(
            @ForAll @IntRange(min = 1, max = 60) int rows,
            @ForAll boolean target,
            @ForAll @Size(min = 1, max = 40) List<@IntRange(min = 1, max = 100) Integer> values) {
        SegmentSize size = target ? SegmentSize.near(rows) : SegmentSize.atMost(rows);

        TreeSet<Long> ends = new TreeSet<>(Set.of(0L));
        for (long segment : cut(size, values)) {
            assertThat(segment).isBetween(1L, size.max());
            ends.add(ends.last() + segment);
        }

        long start = 0;
        for (int value : values) {
            assertThat(ends.subSet(start, false, start + value, false).isEmpty())
                    .isEqualTo(value <= size.max());
            start += value;
        }
        assertThat(ends.last()).isEqualTo(start);
    }

    private static List<Long> cut(SegmentSize size, List<Integer> values) {
        Cutter cutter = new Cutter(size, values.stream().mapToLong(rows -> rows).sum());
        values.forEach(cutter::add);
        return cutter.finish();
    }
}
