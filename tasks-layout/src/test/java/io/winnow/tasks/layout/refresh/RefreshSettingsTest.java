package io.winnow.tasks.layout.refresh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.spi.data.TableInfo;
import io.winnow.spi.settings.InvalidSettingException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefreshSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            order_by=a                                    | set order_by together with an order_strategy
            order_strategy=zorder                         | set order_by together with an order_strategy
            order_strategy=none order_by=a                | set order_by together with an order_strategy
            order_strategy=hilbert order_by=a             | order_by has 1 of the 2 to 8 columns
            order_strategy=order order_by=A               | order_by has "A": expected single-valued columns, which are a, b, at
            partitionDimensions=a,tags                    | partitionDimensions has "tags"
            targetRowsPerSegment=5 maxRowsPerSegment=9    | not both
            targetRowsPerSegment=0                        | from 1 to
            releaseCuts=true segmentGranularity=DAY       | releaseCuts undoes what segmentGranularity
            segmentGranularity=often                      | expected MINUTE, HOUR
            codec=zip                                     | expected zstd
            """)
    void refuses(String settings, String message) {
        assertRefused(Fixtures.events(), settings, message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"order order_by=b,a", "zorder order_by=a,b", "hilbert order_by=a,b"})
    void refusesAnOrderThatTheSortedColumnWouldUndo(String order) {
        assertRefused(
                Fixtures.events().sortedColumn("a"),
                "order_strategy=" + order,
                "conflicts with tableIndexConfig.sortedColumn");
    }

    @Test
    void anOrderMayRefineTheSortedColumn() {
        Layout layout = RefreshSettings.layout(
                Fixtures.events().sortedColumn("a").build(), Fixtures.settings("order_strategy=order order_by=a,b"));

        assertThat(layout.order()).hasToString("order(a,b)");
    }

    @Test
    void aGranularityNeedsATimeColumn() {
        assertRefused(Fixtures.events().timeColumn(null), "segmentGranularity=DAY", "needs a time column");
    }

    private static void assertRefused(TableInfo.Builder table, String settings, String message) {
        assertThatThrownBy(() -> new RefreshSegmentTask().validate(table.build(), Fixtures.settings(settings)))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining(message);
    }
}
