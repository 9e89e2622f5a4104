package io.winnow.tasks.mergerollup;

import static io.winnow.tasks.mergerollup.Fixtures.AMOUNT;
import static io.winnow.tasks.mergerollup.Fixtures.AT;
import static io.winnow.tasks.mergerollup.Fixtures.ROLLUP;
import static io.winnow.tasks.mergerollup.Fixtures.TO_OFFLINE;
import static io.winnow.tasks.mergerollup.Fixtures.events;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TableType;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.TaskSettings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusedSettingsTest {
    private static final String DAILY = "d.bucketTimePeriod=1d ";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            d.bucketTimePeriod=0s | expected a period of 1s or more
            w.mergeType=rollup | w.bucketTimePeriod must be set
            d.mergeType=squash | expected one of
            mode=sometimes | expected processAll
            amount.aggregationType=count | sum a column of ones
            amount.aggregationType=distinctCountHLL | expected one of
            amount.aggregationType=avg | cannot be combined again in a column of type LONG
            amount.aggregationType=percentileKLL | Choose among [sum, min, max, firstWithTime, lastWithTime]
            kind.aggregationType=max | kind.aggregationType names no metric
            d.amount.aggregationType=max | The key has no level
            d.aggregationFunctionParameters.amount.nominalEntries=64 | unless amount.aggregationType is distinctCountThetaSketch
            d.aggregationFunctionParameters.amount.samplingProbability=0 | above 0
            d.eraseDimensionValues=kind,amount | names amount, which is not a dimension
            d.eraseDimensionValues=at | names at, which is not a dimension
            d.eraseDimensionValues=colour | names colour, which is not a dimension
            d.roundBucketTimePeriod=7h w.bucketTimePeriod=7d w.roundBucketTimePeriod=1d | must be a multiple of d.round
            d.mergeType=rollup w.bucketTimePeriod=7d w.mergeType=dedup | would take equal totals of level d for duplicates
            """)
    void refusesSettingsThatCannotWork(String settings, String message) {
        assertRefused(ROLLUP, events(), DAILY + settings, message);
    }

    @Test
    void needsALevelATimeColumnAndNoKeys() {
        assertRefused(ROLLUP, events(), "mode=processAll", "set at least one level");
        for (TaskPlugin task : List.of(ROLLUP, TO_OFFLINE)) {
            assertRefused(task, events().timeColumn(null), DAILY, "has no time column");
            assertRefused(task, events().upsert(List.of("kind"), List.of("at"), null), DAILY, "is an upsert table");
        }
    }

    @Test
    void rowsLeaveOnlyARealtimeTable() {
        TableInfo.Builder offline = TableInfo.builder("events", TableType.OFFLINE, List.of(AT, AMOUNT));
        assertRefused(TO_OFFLINE, offline.timeColumn("at"), "mergeType=concat", "set this task on the REALTIME table");
    }

    @ParameterizedTest
    @CsvSource({"kind,d.eraseDimensionValues=kind", "at,d.roundBucketTimePeriod=1h", "amount,d.mergeType=rollup"})
    void thePartitionColumnMayChangeOnlyIfThereIsOnePartition(String column, String setting) {
        ROLLUP.validate(events().partitions(1, List.of(column)).build(), settings(ROLLUP, DAILY + setting));
        assertRefused(
                ROLLUP,
                events().partitions(2, List.of(column)),
                DAILY + setting,
                setting.substring(0, setting.indexOf('=')) + " would change the partition column");
    }

    @Test
    void aColumnThatMayNotBeNullIsErasedOnlyToItsDefault() {
        String erase = DAILY + "d.eraseDimensionValues=kind";
        ROLLUP.validate(events().nulls(Map.of("kind", "?"), List.of("kind")).build(), settings(ROLLUP, erase));
        assertRefused(ROLLUP, events().nulls(Map.of(), List.of("kind")), erase, "Give it a defaultNullValue");
    }

    @Test
    void bytesNeedAnAggregateOnlyIfTheyAreRolledUp() {
        TableInfo.Builder table = Fixtures.table(AT, Column.of(2, "users", DataType.BYTES));
        TO_OFFLINE.validate(table.build(), settings(TO_OFFLINE, "mergeType=dedup collectorType=rollup"));
        TO_OFFLINE.validate(
                table.build(), settings(TO_OFFLINE, "mergeType=rollup users.aggregationType=PERCENTILE_KLL"));
        assertRefused(TO_OFFLINE, table, "collectorType=rollup", "users.aggregationType is sum by default");
    }

    private static void assertRefused(TaskPlugin task, TableInfo.Builder table, String settings, String message) {
        assertThatThrownBy(() -> task.validate(table.build(), settings(task, settings)))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining(message);
    }

    private static TaskSettings settings(TaskPlugin task, String separatedBySpaces) {
        return Fixtures.settings(task, separatedBySpaces.strip().split(" "));
    }
}
