package io.winnow.table.commit;

import static io.winnow.table.testing.Orders.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.Marks;
import io.winnow.table.commit.UploadSegment.Conditions;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.state.LineageEntry;
import io.winnow.table.state.Segment;
import io.winnow.table.testing.KeylessOrders;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UploadSegmentTest extends KeylessOrders {
    @Test
    void aRepeatChangesNothingAndOtherContentRefreshes() {
        upload("a", 1);
        assertThat(upload("a", 1)).isEmpty();

        upload("a", 2);

        assertThat(names()).containsExactly(first.name(), second.name(), "a");
        assertThat(live("a").rows()).isEqualTo(2);
        revert("refresh-2");
        assertThat(live("a").rows()).isEqualTo(1);
    }

    @Test
    void aRepeatIsRecognisedAfterTasksHaveMergedTheSegmentAway() {
        upload("a", 1);
        LineageEntry later = merge(output(merge(first, live("a"))), second);

        assertThat(upload("a", 1)).isEmpty();
        assertFails(ErrorCode.ALREADY_EXISTS, "could double its rows", () -> upload("a", 2));

        drop(output(later));
        upload("a", 1);
        assertThat(names()).containsExactly("a");
    }

    @Test
    void aSegmentThatAClientReplacedDoesNotComeBackByARepeat() {
        upload("a", 1);
        start("e", List.of(live("a")), "b");
        upload("b", 2);
        end("e");

        assertFails(ErrorCode.ALREADY_EXISTS, "Revert that entry first", () -> upload("a", 1));
    }

    @Test
    void conditionsGuardARefreshAndLetARepeatPass() {
        Conditions onlyNew = new Conditions(false, false, null);
        Conditions onlyRefresh = new Conditions(true, true, null);
        Conditions ifFirst = new Conditions(true, false, 1L);
        assertFails(ErrorCode.SEGMENT_GONE, "REFRESH_ONLY", () -> send(1, onlyRefresh));
        assertFails(ErrorCode.PRECONDITION_FAILED, "there is none", () -> send(1, ifFirst));
        send(1, onlyNew);
        assertThat(send(1, onlyNew)).isEmpty();
        assertFails(ErrorCode.ALREADY_EXISTS, "allowRefresh=true", () -> send(2, onlyNew));

        send(2, ifFirst);

        assertThat(send(2, ifFirst)).isEmpty();
        assertFails(ErrorCode.PRECONDITION_FAILED, "it has 2", () -> send(3, ifFirst));
        assertThat(send(3, onlyRefresh)).isNotEmpty();
    }

    @Test
    void aCustomMapIsUpdatedOrReplacedAndCannotForgeAMark() {
        commit(upload("a", 1, new CustomMap(Map.of("x", "1"), false), Conditions.NONE));
        commit(upload("a", 2, new CustomMap(Map.of("y", "2"), true), Conditions.NONE));
        assertThat(live("a").metadata()).isEqualTo(Map.of("x", "1", "y", "2"));

        commit(upload("a", 2, new CustomMap(Map.of("z", "3"), false), Conditions.NONE));

        assertThat(live("a").metadata()).isEqualTo(Map.of("z", "3"));
        for (String mark : List.of(Marks.RESCALED, Marks.COLUMNS, "PurgeTask.checked")) {
            assertFails(ErrorCode.INVALID_REQUEST, mark, () -> new CustomMap(Map.of(mark, "1"), false));
        }
    }

    /** With them, new rows would count as filtered already, and as written long ago. */
    @Test
    void anUpdateKeepsNoMarkOfTheContentThatItReplaces() {
        StoredSegment staged = orders.stage(10);
        Map<String, String> metadata =
                Map.of("x", "1", "refresh.filter", "f", Marks.LAST_WRITE, "5", Marks.LEVEL, "1day");
        Segment rewritten = orders.append(new StoredSegment(staged.id(), staged.file(), 0, 10, 1, 7, null, metadata));

        commit(upload(rewritten.name(), 2, new CustomMap(Map.of("y", "2"), true), Conditions.NONE));

        assertThat(live(rewritten.name()).metadata()).isEqualTo(Map.of("x", "1", "y", "2"));
    }

    @Test
    void anAppendNeverTakesAnUploadsName() {
        String next = second.name().replace("__1__", "__3__");
        upload(next, 1);

        Segment appended = orders.append();

        assertThat(appended.name()).isEqualTo(second.name().replace("__1__", "__4__"));
        assertThat(live(next).rows()).isEqualTo(1);
    }

    @Test
    void anUploadIsRefusedIfASweepOrARescaleOvertookIt() throws IOException {
        UploadSegment swept = upload("a", 1, CustomMap.NONE, Conditions.NONE);
        sweepAfter(Duration.ZERO);
        assertFails(ErrorCode.COMMIT_REFUSED, "before the sweep", () -> commit(swept));

        announceRescale(2);

        assertFails(ErrorCode.COMMIT_REFUSED, "A rescale", () -> upload("a", 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "..", "a/b", "a b", "a,b", "a\n", "é", "lineage"})
    void aNameMustFitAUrl(String name) {
        assertFails(ErrorCode.INVALID_REQUEST, "cannot name a segment", () -> UploadSegment.checkName(name));
    }

    private List<Change> send(long rows, Conditions conditions) {
        return commit(upload("a", rows, CustomMap.NONE, conditions));
    }
}
