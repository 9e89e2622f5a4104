package io.winnow.controller.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterSettingsTest {
    private static final Set<String> TYPES = Set.of("MergeTask", "UpsertCompactMergeTask");

    @ParameterizedTest
    @CsvSource(textBlock = """
            MergeTask.numConcurrentTaskPerInstance, MergeTask.numConcurrentTasksPerInstance
            MergeTask.timeoutMS,                    MergeTask.timeoutMs
            MergeTask.timeout.ms,                   MergeTask.timeoutMs
            MergTask.timeoutMs,                     MergeTask.timeoutMs
            mergetask.big.maxTaskSlot,              MergeTask.big.maxTaskSlots
            MergeTask.includingTables,              MergeTask.including_tables
            MergeTask.excluding_table,              MergeTask.excluding_tables
            MergeTask.tableOptions.1d.mergeType,    MergeTask.table_options.1d.mergeType
            MergTask.table_options.schedule,        MergeTask.table_options.schedule
            controller.task.excludeTable,           controller.task.excludeTables
            """)
    void aNearMissNamesTheKey(String given, String meant) {
        assertThat(ClusterSettings.meantBy(given, TYPES)).contains(meant);
        assertThat(ClusterSettings.meantBy(meant, TYPES)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MergeTask.a.timeoutMs",
                "MergeTask.colour",
                "UpsertCompactionTask.timeoutMs",
                "pinot.broker.timeoutMs",
                "allowParticipantAutoJoin",
                "."
            })
    void otherKeysAreNoNearMisses(String key) {
        assertThat(ClusterSettings.meantBy(key, TYPES)).isEmpty();
    }
}
