package io.winnow.server.fold;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonsTest {
    @Test
    void aTimeCountsInMillisecondsAndTheLargestLongIsExact() {
        assertThat(Comparisons.magnitude(Instant.parse("1969-12-31T23:59:59.999500Z")))
                .isEqualByComparingTo("-0.5");
        assertThat(Comparisons.magnitude(Long.MAX_VALUE)).isEqualByComparingTo("9223372036854775807");
        assertThat(Comparisons.magnitude(0.5f)).isEqualByComparingTo("0.5");
    }

    @Test
    void textAndInfinitiesHaveNoMagnitude() {
        assertThat(List.<Object>of("7", Double.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY))
                .noneMatch(Comparisons::hasMagnitude);
        assertThat(List.<Object>of(7, 7L, 7.0, BigDecimal.TEN, Instant.EPOCH)).allMatch(Comparisons::hasMagnitude);
    }
}
