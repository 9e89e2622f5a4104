package io.winnow.server.fold;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class RankingTest {
    @Test
    void aTimeCountsInMillisecondsAndTheLargestLongIsExact() {
        assertThat(Ranking.MICROSECONDS.magnitude(-500, null)).isEqualByComparingTo("-0.5");
        assertThat(Ranking.INTEGER.magnitude(Long.MAX_VALUE, null)).isEqualByComparingTo("9223372036854775807");
        assertThat(Ranking.FLOATING_POINT.magnitude(Ranking.rankOf(0.5f), null)).isEqualByComparingTo("0.5");
        assertThat(Ranking.FLOATING_POINT.magnitude(Ranking.rankOf(-2.25), null))
                .isEqualByComparingTo("-2.25");
    }

    @Test
    void textFlagsAndInfinitiesHaveNoMagnitude() {
        assertThat(Ranking.OBJECT.hasMagnitude(0, "7")).isFalse();
        assertThat(Ranking.FLAG.hasMagnitude(1, null)).isFalse();
        assertThat(DoubleStream.of(Double.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Double.NaN))
                .noneMatch(value -> Ranking.FLOATING_POINT.hasMagnitude(Ranking.rankOf(value), null));
        assertThat(Ranking.FLOATING_POINT.hasMagnitude(Ranking.rankOf(7), null)).isTrue();
        assertThat(Ranking.OBJECT.hasMagnitude(0, BigDecimal.TEN)).isTrue();
        assertThat(Ranking.INTEGER.hasMagnitude(7, null)).isTrue();
        assertThat(Ranking.MICROSECONDS.hasMagnitude(0, null)).isTrue();
    }

    @Test
    void ranksSortAsFloatingPointNumbersDo() {
        assertThat(DoubleStream.of(
                                Double.NEGATIVE_INFINITY,
                                -2,
                                -1,
                                -Double.MIN_VALUE,
                                -0.0,
                                0.0,
                                Double.MIN_VALUE,
                                1,
                                Double.POSITIVE_INFINITY,
                                Double.NaN)
                        .mapToLong(Ranking::rankOf))
                .isSorted()
                .doesNotHaveDuplicates();
    }
}
