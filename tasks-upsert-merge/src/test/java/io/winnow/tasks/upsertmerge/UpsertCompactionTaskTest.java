package io.winnow.tasks.upsertmerge;

import static io.winnow.tasks.upsertmerge.Fixtures.COMPACTION;
import static io.winnow.tasks.upsertmerge.Fixtures.LONG_AGO;
import static io.winnow.tasks.upsertmerge.Fixtures.NOW;
import static io.winnow.tasks.upsertmerge.Fixtures.TABLE;
import static io.winnow.tasks.upsertmerge.Fixtures.assertSkipped;
import static io.winnow.tasks.upsertmerge.Fixtures.inputs;
import static io.winnow.tasks.upsertmerge.Fixtures.segment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TableType;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.tasks.upsertmerge.Fixtures.Draft;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpsertCompactionTaskTest {
    private static final String PERCENT = "invalidRecordsThresholdPercent";
    private static final String COUNT = "invalidRecordsThresholdCount";

    @ParameterizedTest
    @CsvSource({"30, 1, 300", "0, 300, 300", "10, 300, 300", "30, 100, 300", "0.7, 1, 7", "99.9, 1, 999"})
    void aSegmentMustMeetBothThresholdsAndMayMeetThemExactly(String percent, long count, long needed) {
        Plan plan = plan(
                PERCENT + "=" + percent + " " + COUNT + "=" + count,
                segment("enough", 1_000).valid(1_000 - needed),
                segment("short", 1_000).valid(1_001 - needed));

        assertThat(inputs(plan)).containsExactly("enough");
        assertSkipped(
                plan,
                "short",
                "BELOW_THRESHOLD",
                count == needed ? COUNT + " (" + count + ")" : PERCENT + " (" + percent + ")");
    }

    @Test
    void everyOtherSegmentIsDroppedOrExplained() {
        Plan plan = plan(
                PERCENT + "=0",
                segment("clean", 9),
                segment("emptied", 9).valid(0).ending(NOW).committedAt(NOW),
                segment("young", 9)
                        .valid(1)
                        .ending(NOW.minus(Duration.ofDays(6)))
                        .committedAt(NOW),
                segment("uncounted", 9).uncounted(),
                segment("claimed", 9).valid(0).claimed(),
                segment("cut", 9).valid(8).cutBy("DAY"));

        assertThat(inputs(plan)).containsExactly("cut");
        assertThat(plan.drop()).containsExactly("emptied");
        assertThat(plan.skipped())
                .extracting(Skip::segment, Skip::code, Skip::eligibleAt)
                .containsExactly(
                        tuple("uncounted", "VALID_ROWS_UNKNOWN", null),
                        tuple("claimed", "CLAIMED", null),
                        tuple("clean", "CLEAN", null),
                        tuple("young", "TOO_YOUNG", NOW.plus(Duration.ofDays(1))));
    }

    @ParameterizedTest
    @CsvSource({"no=order, most, old", "searchOrder=oldest_first, old, most", "searchOrder=newest_first, new, most"})
    void theMostInvalidRowsGoFirstUnlessASearchOrderIsSet(String order, String first, String second) {
        Plan plan = plan(
                "tableMaxNumTasks=2 " + order,
                segment("new", 10).valid(9).ending(LONG_AGO.plusSeconds(2)),
                segment("old", 10).valid(1),
                segment("most", 100).valid(90).ending(LONG_AGO.plusSeconds(1)));

        assertThat(inputs(plan)).containsExactly(first, second);
        assertThat(plan.skipped()).extracting(Skip::code).containsExactly("TASK_LIMIT");
    }

    @Test
    void theFullStrategyTakesAnyInvalidRow() {
        Plan plan = plan(PERCENT + "=50 compact_strategy=full", segment("a", 99).valid(98), segment("clean", 9));

        assertThat(inputs(plan)).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource({
        "SNAPSHOT, ''",
        "in_memory, ''",
        "SNAPSHOT_WITH_DELETE, mixed onlyTombstones",
        "IN_MEMORY_WITH_DELETE, mixed onlyTombstones"
    })
    void onlyTheTypesWithDeleteCountTombstonesAsInvalid(String type, String rewritten) {
        Plan plan = plan(
                COUNT + "=5 validDocIdsType=" + type,
                segment("mixed", 10).valid(8).tombstones(3),
                segment("few", 10).valid(8).tombstones(2),
                segment("onlyTombstones", 2).tombstones(2));

        assertThat(String.join(" ", inputs(plan))).isEqualTo(rewritten);
        assertThat(plan.drop()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "bufferTimePeriod=1d, set invalidRecordsThresholdPercent",
        "invalidRecordsThresholdPercent=100.1, from 0 to 100",
        "invalidRecordsThresholdPercent=-1, from 0 to 100",
        "invalidRecordsThresholdPercent=NaN, from 0 to 100",
        "invalidRecordsThresholdCount=0, at least 1",
        "invalidRecordsThresholdCount=1 validDocIdsType=guess, SNAPSHOT_WITH_DELETE",
        "invalidRecordsThresholdCount=1 validDocIdsType=SNAPSHOT_WITH_DELETE, deleteRecordColumn",
        "invalidRecordsThresholdCount=1 validDocIdsType=IN_MEMORY_WITH_DELETE, deleteRecordColumn"
    })
    void refusesSettingsThatCannotWork(String given, String message) {
        assertThatThrownBy(() -> COMPACTION.validate(TABLE, settings(given)))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining(message);
    }

    @Test
    void needsUpsertAndForTheSnapshotTypesSnapshots() {
        TableInfo.Builder table = TableInfo.builder("logs", TableType.REALTIME, List.of());
        TableInfo plain = table.build();
        TableInfo declined = table.upsert(List.of("id"), List.of("time"), "deleted")
                .snapshotsDeclined(true)
                .build();

        assertThatThrownBy(() -> COMPACTION.validate(plain, settings(COUNT + "=1")))
                .hasMessageContaining("upsertConfig");
        assertThatThrownBy(() -> COMPACTION.validate(declined, settings(COUNT + "=1")))
                .hasMessageContaining("enableSnapshot");
        assertThatCode(() -> COMPACTION.validate(declined, settings("compact_strategy=full validDocIdsType=IN_MEMORY")))
                .doesNotThrowAnyException();
    }

    private static TaskSettings settings(String pairs) {
        return Fixtures.settings(COMPACTION, pairs.split(" "));
    }

    private static Plan plan(String settings, Draft... segments) {
        return COMPACTION
                .generator()
                .plan(new PlanRequest(TABLE, Fixtures.committed(List.of(segments)), settings(settings), NOW));
    }
}
