package io.winnow.tasks.upsertmerge;

import static io.winnow.tasks.upsertmerge.Fixtures.PLUGIN;
import static io.winnow.tasks.upsertmerge.Fixtures.TABLE;
import static io.winnow.tasks.upsertmerge.Fixtures.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TableType;
import io.winnow.spi.settings.InvalidSettingException;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UpsertCompactMergeTaskTest {
    @Test
    void isFoundByServiceLoader() {
        assertThat(ServiceLoader.load(TaskPlugin.class))
                .extracting(TaskPlugin::taskType)
                .contains("UpsertCompactMergeTask", "UpsertCompactionTask");
    }

    @Test
    void declaresPinotsKeysAndDefaults() {
        assertThat(PLUGIN.settings())
                .extracting(
                        setting -> setting.key() + "=" + setting.defaultText().orElse(""))
                .containsExactlyInAnyOrder(
                        "bufferTimePeriod=2d",
                        "maxNumRecordsPerSegment=5000000",
                        "maxNumRecordsPerTask=50000000",
                        "maxNumSegmentsPerTask=10",
                        "minNumSegmentsPerTask=2",
                        "outputSegmentMaxSize=",
                        "tableMaxNumTasks=0",
                        "maxNumGroupsPerPartition=1",
                        "searchOrder=",
                        "compact_strategy=MINOR");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bufferTimePeriod=0d",
                "outputSegmentMaxSize=200MB",
                "tableMaxNumTasks=-1",
                "minNumSegmentsPerTask=10",
                "maxNumRecordsPerSegment=2"
            })
    void acceptsSettingsThatCanMerge(String setting) {
        assertThatCode(() -> PLUGIN.validate(TABLE, settings(setting))).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource({
        "minNumSegmentsPerTask=11, maxNumSegmentsPerTask is 10 and minNumSegmentsPerTask is 11",
        "minNumSegmentsPerTask=1, at least 2",
        "maxNumSegmentsPerTask=1, at least 2",
        "maxNumRecordsPerSegment=1, set maxNumRecordsPerSegment to at least 2",
        "maxNumRecordsPerTask=1, set maxNumRecordsPerTask to at least 2",
        "outputSegmentMaxSize=0, outputSegmentMaxSize is 0 bytes",
        "outputSegmentMaxSize=200, such as 200MB",
        "bufferTimePeriod=-1d, bufferTimePeriod",
    })
    void refusesSettingsThatCouldNeverMerge(String setting, String message) {
        assertThatThrownBy(() -> PLUGIN.validate(TABLE, settings(setting)))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesATableWithoutUpsert() {
        TableInfo plain =
                TableInfo.builder("logs", TableType.OFFLINE, List.of()).build();

        assertThatThrownBy(() -> PLUGIN.validate(plain, settings()))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContainingAll("logs_OFFLINE", "upsertConfig");
    }

    @Test
    void refusesATableThatDeclinesSnapshots() {
        TableInfo declined = TableInfo.builder("orders", TableType.REALTIME, List.of())
                .upsert(List.of("id"), List.of("time"), null)
                .snapshotsDeclined(true)
                .build();

        assertThatThrownBy(() -> PLUGIN.validate(declined, settings()))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining("enableSnapshot");
    }
}
